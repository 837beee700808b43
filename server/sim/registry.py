"""The list of models. They load on first use, since importing Numba takes a while."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import unknown

if TYPE_CHECKING:
    from .model import Model

MODELS = {
    "rooms": "Rooms",
    "world": "World",
    "crypsis": "Crypsis",
    "neurons": "Neurons",
}


def model_type(name: str) -> type[Model[Any]]:
    """The class that `MODELS` names, from `<name>/model.py`."""
    folder = name.strip().lower()
    if folder not in MODELS:
        raise unknown("model", name, MODELS)
    module = import_module(f".{folder}.model", __package__)
    found: type[Model[Any]] = getattr(module, MODELS[folder])
    return found
