"""The neuron lab, to subclass. `docs/your-own-model.md` describes its arrays."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...own.user_model import Variant


class Neurons(Variant):
    __slots__ = ()

    base = "neurons"

    @property
    def weights(self) -> NDArray[Any]:
        """Unit by unit, each with its threshold last. Evolution replaces them every epoch."""
        return np.asarray(self._model.training.weights)
