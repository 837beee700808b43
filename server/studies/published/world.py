"""Ackley and Littman's ranking of the five modes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...wording import p_value
from ..plan import Study, plan_study
from ..store import Store
from . import Claim, Preset

MODES = ("both", "learning", "evolution", "neither", "random")
SIGNIFICANCE = 0.01


def studies(quick: bool) -> dict[str, Study]:
    seeds, steps = ("1001-1030", 20_000) if quick else ("1001-1100", 100_000)
    return {"modes": plan_study("world", vary={"mode": MODES}, seeds=seeds, steps=steps)}


def claims(results: Mapping[str, Store]) -> Iterator[Claim]:
    from ..groups import group_of
    from ..statistics import log_rank

    for longer, shorter in [*(("both", other) for other in MODES[1:]), ("learning", "evolution")]:
        first, second = (group_of(results["modes"], mode=mode) for mode in (longer, shorter))
        test = log_rank(first.durations, second.durations)
        alive = f"{first.successes} against {second.successes} of {first.size} alive"
        holds = test.first_lasts_longer and test.p < SIGNIFICANCE
        yield Claim(f"{longer} outlives {shorter}", "yes", f"{alive}, p {p_value(test.p)}", holds)


def presets() -> list[Preset]:
    modes = plan_study("world", vary={"mode": MODES}, seeds="1-20", steps=10_000, every=100)
    return [Preset("Does learning help evolution?", "The five modes, 20 seeds each.", modes)]
