"""The models that this process knows, by name.

Code comes from an installed package's entry point, or from a class or file that whoever started the
program gives to `admit`. A name from a file, a link or a visitor only ever reaches `find_model`.
"""

from __future__ import annotations

import logging
import os
import re
from contextlib import suppress
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..sim.errors import InputError, quoted, unknown

if TYPE_CHECKING:
    from ..own.user_model import UserModel
    from ..sim.model import Model

    ModelSource = str | os.PathLike[str] | type[UserModel]

_INSTALLED = {entry.name: entry for entry in entry_points(group="forethought.models")}
# Entry points load on first use, since importing Numba takes a while.
MODELS: dict[str, EntryPoint | type[Model[Any]]] = dict(_INSTALLED)

_log = logging.getLogger(__name__)


def find_model(name: str) -> type[Model[Any]]:
    key = name.strip().lower()
    if key not in MODELS:
        raise unknown("model", name, MODELS)
    # Not by its class: once Dask has loaded importlib_metadata, entry points are of that one's.
    if not isinstance(found := MODELS[key], type):
        from ..own.user_model import UserModel

        loaded = found.load()
        found = MODELS[key] = _lawful(loaded, key) if issubclass(loaded, UserModel) else loaded
    return found


def find_stored(name: str, source: str | None) -> type[Model[Any]]:
    """For a file or a link. A user's model may have been given another name since."""
    if source is None or name in MODELS:
        return find_model(name)
    for each in MODELS.values():
        if getattr(each, "source", None) == source:
            return each  # type: ignore[return-value]
    raise InputError(
        f"This is a run of somebody's own model, {quoted(name)}, whose code it does not hold;"
        " give that with --load FILE.py, or in Python with model="
    )


def all_models() -> list[type[Model[Any]]]:
    """In the order of the menu. Somebody's broken package must not take the rest with it."""
    found = []
    for name in list(MODELS):
        try:
            found.append(find_model(name))
        except Exception as error:
            _log.error("The model '%s' cannot be loaded: %s", name, error)
    return sorted(found, key=lambda model: model.order)


def admit(model: ModelSource) -> type[Model[Any]]:
    """A name, a Python file or a class. Never call it with what a visitor or a file said."""
    if isinstance(model, str) and not model.lower().endswith(".py"):
        return find_model(model)
    user_class, name = class_and_name(model)
    known = MODELS.get(name)
    if getattr(known, "user_class", None) is user_class and not known.changed_code():  # type: ignore[union-attr]
        return find_model(name)
    if name in _INSTALLED and getattr(find_model(name), "source", None) is None:
        raise InputError(f"The name '{name}' belongs to an installed model; choose another")
    MODELS[name] = _lawful(user_class, name)
    return find_model(name)


def class_and_name(model: ModelSource) -> tuple[type[UserModel], str]:
    from ..own import files
    from ..own.user_model import UserModel

    if isinstance(model, str | os.PathLike):
        return files.class_in(Path(model)), files.name_of(Path(model))
    if not (isinstance(model, type) and issubclass(model, UserModel)):
        wanted = "a name, a Python file, or a subclass of forethought.Model"
        raise InputError(f"A model should be {wanted} (got {quoted(model)})")
    return model, re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", model.__name__).lower()


def adapted(user_class: type[UserModel], name: str) -> type[Model[Any]]:
    """Behind the protocol, but neither tried nor registered."""
    from ..own.adapting import adapt
    from ..own.user_model import Variant

    return adapt(
        user_class, name, find_model(user_class.base) if issubclass(user_class, Variant) else None
    )


def _lawful(user_class: type[UserModel], name: str) -> type[Model[Any]]:
    from ..own.laws import require_laws

    require_laws(model_class := adapted(user_class, name))
    return model_class


def companion_module(model: str, name: str) -> ModuleType | None:
    """An optional module beside a model's own, such as its published claims."""
    if (entry := _INSTALLED.get(model.strip().lower())) is None:
        find_model(model)
        return None
    with suppress(ModuleNotFoundError):
        if (package := entry.module.rpartition(".")[0]) and find_spec(f"{package}.{name}"):
            return import_module(f"{package}.{name}")
    return None
