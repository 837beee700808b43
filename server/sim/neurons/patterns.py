"""A set of patterns to learn, and its form as a run's `data`."""

from __future__ import annotations

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from pydantic_core import from_json

from ..errors import InputError
from ..schema import Schema
from ..state import Arrays, checked, require

MAX_PATTERNS = 200_000
MAX_INPUTS = 1000
MAX_TARGETS = 50
MAX_CATEGORIES = 100
MAX_CELLS = 6_000_000
MAX_NAME_LENGTH = 60
FURTHEST = 1e9
"""How far outside the training rows' range another row may lie, once scaled."""

Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]


class Names(Schema):
    inputs: list[Name] = Field(min_length=1, max_length=MAX_INPUTS)
    targets: list[Name] = Field(min_length=1, max_length=MAX_TARGETS)
    patterns: list[Name] = Field(default_factory=list, max_length=MAX_PATTERNS)
    """Empty if the patterns have no names."""


class Patterns(NamedTuple):
    inputs: NDArray[np.float64]
    """A row for each pattern. A user's table is scaled so that it trains from -1 to 1."""
    targets: NDArray[np.float64]
    """From 0 to 1. Three or more classes have a column each; two share one, as does a quantity."""
    testing: NDArray[np.bool_]
    """The patterns that are kept out of training."""
    names: Names
    scaling: NDArray[np.float64]
    """For each input, then each target, (offset, factor): table value = offset + factor × ours."""

    def as_data(self) -> Arrays:
        names = np.frombuffer(self.names.model_dump_json().encode(), np.uint8)
        return {**self._asdict(), "names": names}

    @classmethod
    def from_data(cls, data: Arrays) -> Patterns:
        """The data may come from a link or a file, and is not to be trusted."""
        try:
            content = from_json(checked(data, "names", np.uint8, (None,)).tobytes())
        except ValueError:
            raise InputError("The names of the patterns cannot be read") from None
        names = Names.parse(content)
        testing = checked(data, "testing", np.bool_, (None,))
        count, width, outputs = len(testing), len(names.inputs), len(names.targets)
        require(count <= MAX_PATTERNS and count * width <= MAX_CELLS, "the table is too large")
        require(not testing.all(), "no pattern is for training")
        require(len(names.patterns) in (0, count), "only some patterns have names")
        return cls(
            inputs=checked(data, "inputs", np.float64, (count, width), (-FURTHEST, FURTHEST)),
            targets=checked(data, "targets", np.float64, (count, outputs), (-FURTHEST, FURTHEST)),
            testing=testing,
            names=names,
            scaling=checked(data, "scaling", np.float64, (width + outputs, 2)),
        )
