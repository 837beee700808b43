"""Sees to it that a worker runs the code that its parent has, or refuses to run.

A user's class travels by value. An installed model does not, so a patch to it is an error.
"""

from __future__ import annotations

import json
import sys
import threading
import zlib
from collections.abc import Iterator
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from ..live.warm_up import prepare
from ..own import sending
from ..runs.registry import adapted, find_model
from ..sim.errors import InputError
from ..sim.model import Model

_receiving = threading.Lock()


class Code(NamedTuple):
    name: str
    user_class: bytes | None
    installed: str | None
    """The installed model that it is, or is a variant of."""
    revision: int
    definitions: str
    """JSON: for each module of that model, a checksum of each function and constant."""

    @classmethod
    def of(cls, model_class: type[Model[Any]]) -> Code:
        user_class = getattr(model_class, "user_class", None)
        installed = model_class.name if user_class is None else _base_of(user_class)
        definitions = json.dumps(_definitions(find_model(installed)) if installed else {})
        packed = user_class and sending.pack(user_class)
        return cls(model_class.name, packed, installed, model_class.revision, definitions)

    def model_class(self) -> type[Model[Any]]:
        """In the worker, and ready to run."""
        with _receiving:
            return _received(self)


def _base_of(user_class: type) -> str | None:
    from ..own.user_model import Variant

    return user_class.base if issubclass(user_class, Variant) else None


# Only the latest, since two versions of one class unpickle into the same object.
@lru_cache(maxsize=1)
def _received(code: Code) -> type[Model[Any]]:
    if code.installed:
        prepare(code.installed)
        _require_the_same(find_model(code.installed), code)
    if code.user_class:
        return adapted(sending.unpack(code.user_class), code.name)
    return find_model(code.name)


def _require_the_same(installed: type[Model[Any]], code: Code) -> None:
    if installed.revision != code.revision:
        raise InputError(
            f"A worker has revision {installed.revision} of '{installed.name}', and the study needs"
            f" {code.revision}; install the same Forethought everywhere"
        )
    here, there = _definitions(installed), json.loads(code.definitions)
    for module in sorted(here.keys() & there.keys()):
        if changed := here[module].items() ^ there[module].items():
            raise InputError(
                f"{module}.{min(changed)[0]} is not the same here as in the study's workers, which"
                " never see a patch. Undo it and put the rule in a variant, which is sent to them;"
                " on a cluster, install the same Forethought everywhere"
            )


def _definitions(model_class: type[Model[Any]]) -> dict[str, dict[str, int]]:
    """Unlike a trial run, this also shows a rule that acts late or under rare settings."""
    package = model_class.__module__.rpartition(".")[0] or model_class.__module__
    return {
        name: {key: zlib.crc32(text.encode()) for key, text in _members(module, name)}
        for name, module in dict(sys.modules).items()
        if f"{name}.".startswith(f"{package}.")
    }


def _members(owner: object, module: str) -> Iterator[tuple[str, str]]:
    for name, value in dict(vars(owner)).items():
        if isinstance(value, type) and value.__module__ == module and value.__qualname__ == name:
            yield from ((f"{name}.{key}", text) for key, text in _members(value, module))
        elif (callable(value) or not name.startswith("__")) and (text := _description(value)):
            yield name, text


def _description(value: Any) -> str:
    """The same in every process. Empty for what is neither code nor a plain constant."""
    if isinstance(value, FunctionType):
        file = value.__code__.co_filename.replace("\\", "/").rpartition("/")[2]
        return f"{file} {value.__code__.co_qualname}"
    if isinstance(value, int | float | str):
        return repr(value)
    if isinstance(value, tuple | list):
        return " ".join(map(_description, value))
    if isinstance(value, np.ndarray):
        return repr(value.tolist())
    if isinstance(value, type):
        return value.__qualname__
    inner = (getattr(value, name, None) for name in ("py_func", "fget", "func", "__func__"))
    return next((_description(each) for each in inner if isinstance(each, FunctionType)), "")
