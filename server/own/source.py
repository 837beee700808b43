"""All of a user's code and constants that their model reaches, and a digest of them."""

from __future__ import annotations

import ast
import hashlib
import inspect
import sys
import sysconfig
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..sim.state import state_hash
from .found_state import NotStateError, export

# These never affect a run, so a save or a study outlives a change to them.
_COSMETIC = ("draw", "title", "metric_help", "default_steps", "default_speed", "step_name")
_LIBRARY_FOLDERS = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]


class Source:
    """As it is at this moment. `parts` has a digest of each thing, by the name that reaches it."""

    def __init__(self, user_class: type) -> None:
        self._package = user_class.__module__.partition(".")[0]
        self.parts: dict[str, str] = {}
        self.functions: list[FunctionType] = []
        self.modules: set[str] = set()
        self._visited: set[int] = set()
        self._visit("", user_class)

    @property
    def digest(self) -> str:
        return _digest(repr(sorted(self.parts.items())))

    def differences(self, other: Source) -> list[str]:
        return sorted({name for name, _ in self.parts.items() ^ other.parts.items()})

    def _visit(self, name: str, value: Any) -> None:
        value = _function_in(value)
        is_code = isinstance(value, FunctionType | type) and self._is_users(value.__module__)
        if not is_code:
            self.parts[name] = _digest_of_value(value)
        elif id(value) not in self._visited:
            self._visited.add(id(value))
            self.modules.add(value.__module__)
            for part, each in self._within(name, value):
                self._visit(part, each)

    def _within(self, name: str, value: FunctionType | type) -> Iterator[tuple[str, object]]:
        if isinstance(value, type):
            for depth, each in enumerate(value.__mro__):
                for key, member in vars(each).items() if self._is_users(each.__module__) else ():
                    is_pythons = key.startswith("__") and not isinstance(member, FunctionType)
                    if (
                        not is_pythons
                        and not key.startswith("__annotate")
                        and (name or key not in _COSMETIC)
                    ):
                        yield f"{name}.{'super().' * depth}{key}".lstrip("."), member
            return
        self.functions.append(value)
        self.parts[name] = _digest(_text_of(value.__code__))
        yield f"{name}'s defaults", (value.__defaults__, value.__kwdefaults__)
        reached = inspect.getclosurevars(value).nonlocals
        names = sorted(_names_in(value.__code__))
        reached = {**{n: value.__globals__[n] for n in names if n in value.__globals__}, **reached}
        for key, member in reached.items():
            if not isinstance(member, ModuleType):
                yield key, member
            elif self._is_users(member.__name__):
                self.modules.add(member.__name__)
                yield from ((f"{key}.{n}", vars(member)[n]) for n in names if n in vars(member))

    def _is_users(self, module: str | None) -> bool:
        package = (module or "").partition(".")[0]
        if package == self._package:
            return True
        file = getattr(sys.modules.get(module or ""), "__file__", None)
        if package in ("__main__", "forethought") or not file:
            return package == "__main__"
        return not any(map(Path(file).is_relative_to, _LIBRARY_FOLDERS))


def _function_in(value: Any) -> Any:
    """What a decorator wraps."""
    if isinstance(value, property):
        return value.fget
    if isinstance(value, cached_property | partial):
        return _function_in(value.func)
    if isinstance(value, staticmethod | classmethod):
        return _function_in(value.__func__)
    is_wrapper = callable(value) and not isinstance(value, type) and hasattr(value, "__wrapped__")
    return _function_in(value.__wrapped__) if is_wrapper else value


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


@cache
def _text_of(code: CodeType) -> str:
    """Without comments or layout. Cached, since the file may be edited while its code runs."""
    with suppress(OSError, SyntaxError):
        return ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(code))))
    constants = [_text_of(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return repr((code.co_code, code.co_names, constants))


def _digest_of_value(value: object) -> str:
    try:
        return state_hash(0, export({"value": value}))
    except NotStateError:
        return getattr(value, "__name__", type(value).__name__)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
