"""Named studies, and the published claims that their results are held against.

A model's `published.py` has `studies(quick)`, `claims(results)` and `presets()`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol, cast

from ..runs.registry import all_models, companion_module
from ..sim.errors import InputError, quoted
from .plan import Study
from .store import Store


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
    if not (module := companion_module(model, "published")):
        raise InputError(f"The model {quoted(model)} has no published claims to reproduce")
    return cast(Publication, module)


def all_presets() -> list[Preset]:
    names = [each.name for each in all_models() if companion_module(each.name, "published")]
    return [preset for name in names for preset in publication(name).presets()]
