"""The source's findings about ROOMS and its lobectomised control."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ...studies.plan import Study, plan_study
from ...studies.published import Claim, Preset
from ...studies.rows import samples_of
from ...studies.store import Store
from ...wording import figure, percent

if TYPE_CHECKING:
    from ...studies.groups import Group

SEEDS, QUICK_SEEDS = "2001-2200", "2001-2005"
SOLVED = 0.95
CONCRETE = ("population_reward", "population_punishment")
"""The rooms that need no imagination."""
SOURCE_GENERATIONS = 13_000
HANDFUL = 5
HALVED = {"small_reward": 5, "small_punishment": 5}
"""Pay under which the reward and punishment rooms matter more than they do by default."""


def studies(quick: bool) -> dict[str, Study]:
    seeds = QUICK_SEEDS if quick else SEEDS
    variants: dict[str, Mapping[str, object]] = {
        "intact": {},
        "halved": HALVED,
        "control": {"lobectomy": True, "stop": "source"},
    }
    return {
        name: plan_study("rooms", settings=settings, seeds=seeds, steps=10_000, every=1)
        for name, settings in variants.items()
    }


def claims(results: Mapping[str, Store]) -> Iterator[Claim]:
    from ...studies.groups import group_of

    intact = group_of(results["intact"])
    yield from _intact_claims(intact)
    yield _lag("the intro room takes far longer than the others", intact)
    yield _lag("the same, with the small exits worth ±5", group_of(results["halved"]))
    yield from _control_claims(group_of(results["control"]))


def _intact_claims(group: Group) -> Iterator[Claim]:
    reached, holds = f"{group.successes} of {group.size}", group.success_rate.value >= 0.95
    yield Claim(
        "populations that reach 95% in every room", "one, after several tries", reached, holds
    )

    waits = np.where(group.durations.happened, group.durations.steps, np.inf)
    yield _at_most("generations to get there", SOURCE_GENERATIONS, waits, _median_wait(waits))
    concrete = _generations_to_solve(group, *CONCRETE)
    yield _at_most(
        "generations for the reward and punishment rooms", 1000, concrete, _median_wait(concrete)
    )
    units = group.column("units").round()
    yield _at_most("units in a network", 30, units, float(np.median(units)))

    perfect = int((group.column("unseen_outcomes") == 1).sum())
    ours = f"{perfect} of {group.size}"
    yield Claim("champions perfect in unseen mazes", "not tested", ours, 2 * perfect > group.size)


def _lag(statement: str, group: Group) -> Claim:
    intro, concrete = (
        _median_wait(_generations_to_solve(group, *metrics))
        for metrics in (["population_intro"], CONCRETE)
    )
    lag = intro / concrete
    return Claim(statement, "13 times as long", f"{figure(round(lag, 1))} times as long", lag >= 2)


def _control_claims(group: Group) -> Iterator[Claim]:
    solved = int(np.isfinite(_generations_to_solve(group, *CONCRETE)).sum())
    ours, holds = f"{solved} of {group.size}", solved >= 0.95 * group.size
    yield Claim("control: solves the reward and punishment rooms", "yes", ours, holds)

    histories = _histories(group, "population_intro", "best_intro")
    record = max(shares.max() for _, shares in histories)
    yield Claim(
        "control: fails the intro room", "yes", f"never above {percent(record)}", record <= 0.5
    )

    units = group.column("units").round()
    claim = _at_most(f"control: at most {HANDFUL} units", HANDFUL, units, float(np.median(units)))
    yield claim._replace(published="3")


def _at_most(statement: str, most: int, values: NDArray[np.float64], median: float) -> Claim:
    low, middle, high = (
        "never" if np.isinf(value) else figure(value)
        for value in (values.min(), median, values.max())
    )
    return Claim(statement, figure(most), f"median {middle} ({low} to {high})", median <= most)


def _median_wait(waits: NDArray[np.float64]) -> float:
    """The step by which half had got there, as in a report. A run that never did is infinite."""
    return float(np.quantile(waits, 0.5, method="inverted_cdf"))


def _generations_to_solve(group: Group, *metrics: str) -> NDArray[np.float64]:
    """For each run, the first recorded generation at which all of these are at 95%."""
    return np.array(
        [
            steps[shares.min(axis=1) >= SOLVED].min(initial=np.inf)
            for steps, shares in _histories(group, *metrics)
        ]
    )


def _histories(group: Group, *metrics: str) -> Iterator[tuple[NDArray[np.float64], ...]]:
    columns = [1 + group.store.metric_names.index(name) for name in metrics]
    for run in group.store.runs(group.cell, with_history=True):
        if not run.error:
            samples = samples_of(group.store, run)
            yield samples[:, 0], samples[:, columns]


def presets() -> list[Preset]:
    def preset(title: str, summary: str, name: str, values: str) -> Preset:
        study = plan_study("rooms", vary={name: values}, seeds="1-10", steps=1500, every=10)
        return Preset(title, f"{summary}, 10 seeds each.", study)

    return [
        preset("Is imagination needed?", "Intact against lobectomised", "lobectomy", "false,true"),
        preset(
            "How long does a thought take?",
            "2, 3, 5 and 10 ticks allowed in a room",
            "patience",
            "2,3,5,10",
        ),
        preset(
            "How small can a mind be?", "At most 4, 8, 16 and 48 units", "max_units", "4,8,16,48"
        ),
        preset(
            "Does crossover help?",
            "Two parents for 0%, 40% or 80% of children",
            "crossover",
            "0,0.4,0.8",
        ),
        preset(
            "What makes a strategy general?",
            "A question that lapses at the door, or lingers",
            "lingering_cue",
            "false,true",
        ),
    ]
