"""ROOMS against its lobectomised control."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ...wording import percent
from ..plan import Study, plan_study
from ..store import Store
from . import Claim, Preset


def studies(quick: bool) -> dict[str, Study]:
    seeds = "1001-1005" if quick else "1001-1020"
    return {
        "intact": plan_study("rooms", seeds=seeds, steps=13_000),
        "control": plan_study("rooms", settings={"lobectomy": True}, seeds=seeds, steps=2000),
    }


def claims(results: Mapping[str, Store]) -> Iterator[Claim]:
    from ..groups import group_of

    intact, control = group_of(results["intact"]), group_of(results["control"])
    reached = f"{intact.successes} of {intact.size} populations"
    holds = intact.success_rate.value >= 0.95
    yield Claim("95% correct in every kind of room", "one population", reached, holds)
    best = float(control.column("population_intro").max())
    yield Claim("the control fails the intro room", "50%", f"at most {percent(best)}", best <= 0.5)


def presets() -> list[Preset]:
    both = plan_study("rooms", vary={"lobectomy": "false,true"}, seeds="1-10", steps=1500, every=10)
    return [Preset("Is imagination needed?", "Intact against lobectomised, 10 seeds each.", both)]
