"""Named studies, and the published claims that their results are held against.

A model's module here has `studies(quick)`, `claims(results)` and `presets()`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple, Protocol, cast

from ...sim.errors import InputError
from ...sim.registry import MODELS, model_type
from ..plan import Study
from ..store import Store


class Claim(NamedTuple):
    statement: str
    published: str
    ours: str
    holds: bool


class Preset(NamedTuple):
    title: str
    summary: str
    study: Study


class Publication(Protocol):
    def studies(self, quick: bool) -> dict[str, Study]: ...

    def claims(self, results: Mapping[str, Store]) -> Iterable[Claim]: ...

    def presets(self) -> list[Preset]: ...


def publication(model: str) -> Publication:
    name = model_type(model).name
    if not find_spec(f".{name}", __name__):
        raise InputError(f"The model '{name}' has no published claims to reproduce")
    return cast(Publication, import_module(f".{name}", __name__))


def all_presets() -> list[Preset]:
    names = [name for name in MODELS if find_spec(f".{name}", __name__)]
    return [preset for name in names for preset in publication(name).presets()]
