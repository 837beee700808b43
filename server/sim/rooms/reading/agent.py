"""One agent, lifted out of its run so that it can be kept, sent to a page and operated on."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from ...errors import InputError
from ...schema import Schema
from ..genome import FROM_UNITS, MAX_UNITS, MAX_WEIGHT, MIN_UNITS, TO_CUE, TO_OUTPUT, Population
from ..mazes import TIME_OUT
from ..memory import ONE
from ..parameters import RoomsParameters
from ..scoring import Rules

_Gene = Annotated[int, Field(ge=-MAX_WEIGHT * ONE, le=MAX_WEIGHT * ONE)]
_PATIENCE = RoomsParameters.declarations()["patience"]
# Pay shapes evolution, but no single trial.
_NO_PAY = np.zeros(TIME_OUT + 1, np.int64)


class Subject(NamedTuple):
    """An agent as the kernels take it."""

    body: Population
    rules: Rules


class Agent(Schema):
    seed: int = Field(ge=0)
    generation: int = Field(ge=0)
    lobectomy: bool
    patience: int = Field(ge=_PATIENCE["minimum"], le=_PATIENCE["maximum"])
    lingering_cue: bool
    genes: list[list[_Gene]] = Field(min_length=MIN_UNITS, max_length=MAX_UNITS)
    """A row of the genome for each unit, in 32nds."""

    @model_validator(mode="after")
    def _check_rows(self) -> Self:
        columns = FROM_UNITS + len(self.genes)
        if any(len(row) != columns for row in self.genes):
            raise ValueError(f"each of {len(self.genes)} units should have {columns} genes")
        return self

    def subject(
        self, cut: bool = False, silenced: Collection[int] = (), weakened: float = 0
    ) -> Subject:
        """With its links to the memory cut or weakened, or some units, numbered from 1, silent."""
        units = len(self.genes)
        body = Population.empty(1)
        body.units[0] = units
        body.genome(0)[:] = self.genes
        weaken(body, [weakened])
        for unit in silenced:
            if not 1 <= unit <= units:
                raise InputError(f"There is no unit {unit}; this agent has units 1 to {units}")
            body.genes[0, unit - 1] = 0
        lobectomy = self.lobectomy or cut or weakened == 1
        return Subject(body, Rules(lobectomy, self.patience, self.lingering_cue, _NO_PAY))


def weaken(agents: Population, shares: Sequence[float]) -> None:
    """Take a share off each agent's links to the memory, to the nearest whole weight."""
    links = agents.genes[:, :, TO_CUE:TO_OUTPUT]
    links[:] = np.rint(links * (1 - np.array(shares))[:, None, None])
