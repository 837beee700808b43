"""ROOMS, to subclass. `docs/your-own-model.md` describes its arrays."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...own.user_model import Variant


class Rooms(Variant):
    __slots__ = ()

    base = "rooms"

    @property
    def fitness(self) -> NDArray[Any]:
        return np.asarray(self._model.scores.fitness.copy())

    @property
    def units(self) -> NDArray[Any]:
        return np.asarray(self._model.agents.units.copy())

    def genome(self, agent: int) -> NDArray[Any]:
        """A row of weights for each unit, in fixed point. A change to it takes effect."""
        return np.asarray(self._model.agents.genome(agent))

    def _take_effect(self) -> None:
        self._model._score()
