"""The world, to subclass. `docs/your-own-model.md` describes its hooks and arrays."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...own.user_model import Variant


class World(Variant):
    """The arrays are the world's own, in order of age, so a change to them takes effect."""

    __slots__ = ()

    base = "world"
    _unsaved_arrays = ("rules",)

    def update(self) -> None:
        if type(self).at_birth is not World.at_birth:
            children = np.flatnonzero(self.agents["born"] == self.step)
            if len(children):
                self.at_birth(children)
        self.after_tick()

    def at_birth(self, children: NDArray[np.intp]) -> None:
        """After a tick in which some were born, with their places in the arrays."""

    def after_tick(self) -> None:
        pass

    @property
    def rules(self) -> NDArray[np.void]:
        """The parameters as the world uses them. Changing any parameter sets them all anew."""
        rules: NDArray[np.void] = self._model.meadow.rules
        return rules

    @property
    def agents(self) -> NDArray[np.void]:
        return self._living("agents")

    @property
    def genomes(self) -> NDArray[np.uint8]:
        return self._living("genomes")

    @property
    def brains(self) -> NDArray[np.float32]:
        return self._living("brains")

    def _living(self, name: str) -> NDArray[Any]:
        meadow = self._model.meadow
        array: NDArray[Any] = getattr(meadow, name)[: meadow.tally["agents"][0]]
        return array
