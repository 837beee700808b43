"""The list of models. They load on first use, since importing Numba takes a while."""

from __future__ import annotations

from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..sim.errors import unknown

if TYPE_CHECKING:
    from ..sim.model import Model

MODELS = {
    "rooms": "Rooms",
    "world": "World",
    "crypsis": "Crypsis",
    "neurons": "Neurons",
}


def find_model(name: str) -> type[Model[Any]]:
    """The class that `MODELS` names, from `<name>/model.py`."""
    folder = name.strip().lower()
    if folder not in MODELS:
        raise unknown("model", name, MODELS)
    module = import_module(f"forethought.sim.{folder}.model")
    found: type[Model[Any]] = getattr(module, MODELS[folder])
    return found


def companion_module(model: str, name: str) -> ModuleType | None:
    """An optional module beside the model's own, such as its published claims."""
    package = find_model(model).__module__.rpartition(".")[0]
    with suppress(ModuleNotFoundError):
        if package and find_spec(f"{package}.{name}"):
            return import_module(f"{package}.{name}")
    return None
