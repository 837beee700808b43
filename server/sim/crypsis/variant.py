"""Crypsis, to subclass. `docs/your-own-model.md` describes its arrays."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...own.user_model import Variant
from .ground import cover
from .life import wire


class Crypsis(Variant):
    __slots__ = ()

    base = "crypsis"

    @property
    def colours(self) -> NDArray[Any]:
        return np.asarray(self._model.genomes.colour)

    @property
    def weights(self) -> NDArray[Any]:
        return np.asarray(self._model.genomes.weights)

    @property
    def ground(self) -> NDArray[Any]:
        return np.asarray(self._model.habitat.ground)

    def _take_effect(self) -> None:
        model = self._model
        model._cover = cover(model.habitat.ground)
        wire(model.genomes, model._brains)
