"""Sends a user's class to another process by value, so that it runs the code that is loaded here.

Only a study's own workers receive it. Nothing that is stored or that a visitor sends is unpickled.
"""

from __future__ import annotations

import io
import marshal
import pickle
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, cached_property, lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, get_type_hints

import cloudpickle

from .mistakes import ModelError
from .source import Source
from .user_model import UserModel

_CACHED_FUNCTION = type(cache(int))


def pack(user_class: type[UserModel]) -> bytes:
    file = io.BytesIO()
    with ExitStack() as registrations:
        for module in _users_modules(user_class):
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                registrations.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            _Pickler(file).dump(user_class)
        except (pickle.PicklingError, TypeError) as error:
            raise ModelError(
                f"{user_class.__name__} uses something that cannot be sent to a worker: {error}"
            ) from error
    return file.getvalue()


def unpack(packed: bytes) -> type[UserModel]:
    try:
        user_class: type[UserModel] = pickle.loads(packed)
    except (ImportError, AttributeError) as error:
        raise ModelError(f"A worker lacks something that the model uses: {error}") from error
    return user_class


def _users_modules(user_class: type[UserModel]) -> list[ModuleType]:
    """Those whose code a run reaches, and those beside them, which `draw` or an object may use."""
    names, loaded = Source(user_class).modules, dict(sys.modules)
    files = {
        n: Path(f) for n, m in loaded.items() if (f := getattr(m, "__dict__", {}).get("__file__"))
    }
    folders = {files[name].parent if name in files else Path.cwd() for name in names}
    folders = {each for each in folders if each.name not in ("site-packages", "dist-packages")}
    beside = {
        name for name, file in files.items() if file.parent in folders and file.suffix == ".py"
    }
    return [loaded[n] for n in (names | beside) & loaded.keys() if loaded[n].__name__ == n]


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # With its file's name, which a mistake is told by.
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, cached_property):  # In Python 3.11 it holds a lock.
            return cached_property, (value.func,), {"attrname": value.attrname}
        if isinstance(value, _CACHED_FUNCTION):  # Pickle would send only its name.
            return _cached, (value.__wrapped__, value.cache_parameters())
        if callable(value) and getattr(value, "is_action", False) is True:
            # The names in annotations that are still text would stay behind.
            value.__annotations__ = get_type_hints(value)
        return super().reducer_override(value)


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)
