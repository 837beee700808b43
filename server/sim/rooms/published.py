"""The source's findings about ROOMS and its lobectomised control."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ...studies.plan import Study, plan_study
from ...studies.published import Claim, Preset
from ...studies.rows import samples_of
from ...studies.store import Store
from ...wording import figure, percent
from .metrics import IMAGINING, SOLVED

if TYPE_CHECKING:
    from ...studies.groups import Group

SEEDS, QUICK_SEEDS = "3001-3200", "3001-3005"
CONCRETE = ("population_reward", "population_punishment")
"""The rooms that need no imagination."""
SOURCE_GENERATIONS = 13_000


def studies(quick: bool) -> dict[str, Study]:
    seeds = QUICK_SEEDS if quick else SEEDS
    control = {"lobectomy": True, "stop": "source"}
    return {
        # A run keeps 10,000 samples at most, so these are of every second generation.
        "intact": plan_study("rooms", seeds=seeds, steps=SOURCE_GENERATIONS, every=2),
        "control": plan_study("rooms", settings=control, seeds=seeds, steps=10_000, every=1),
    }


def claims(results: Mapping[str, Store]) -> Iterator[Claim]:
    from ...studies.groups import group_of

    intact = group_of(results["intact"])
    yield from _order_claims(intact)
    yield from _target_claims(intact)
    yield from _control_claims(group_of(results["control"]))


def _order_claims(group: Group) -> Iterator[Claim]:
    concrete = _generations_to_solve(group, *CONCRETE)
    statement = "generations for the reward and punishment rooms: at most 1,000"
    yield _median(statement, "about 1,000", concrete, lambda median: median <= 1000)

    in_order = sum(
        bool((shares[steps == solved] < IMAGINING).any())
        for solved, (steps, shares) in zip(
            concrete, _histories(group, "population_intro"), strict=True
        )
    )
    yield _share("the intro room is then still under 75%", "yes", in_order, group, 90)

    # A run that never solves the easy rooms counts against the claim.
    lags, solved = np.zeros(len(concrete)), np.isfinite(concrete)
    intro = _generations_to_solve(group, "population_intro")
    lags[solved] = (intro[solved] / np.maximum(concrete[solved], 1)).round(1)
    statement = "the intro room takes at least 5 times as long"
    yield _median(statement, "13", lags, lambda median: median >= 5)


def _target_claims(group: Group) -> Iterator[Claim]:
    statement = "95% in every room within 13,000 generations"
    yield _share(statement, "one, after several tries", group.successes, group, 97)

    waits = np.where(group.durations.happened, group.durations.steps, np.inf)
    statement = "generations to get there: at most 1,300"
    yield _median(statement, "13,000", waits, lambda median: median <= 1300)

    units = group.column("units").round()
    yield _median("units in a network: at most 30", "30", units, lambda median: median <= 30)

    perfect = int((group.column("unseen_outcomes") == 1).sum())
    yield _share("the champion is perfect in unseen mazes", "not tested", perfect, group, 90)


def _control_claims(group: Group) -> Iterator[Claim]:
    solved = int(np.isfinite(_generations_to_solve(group, *CONCRETE)).sum())
    yield _share("control: solves the reward and punishment rooms", "yes", solved, group, 95)

    histories = _histories(group, "population_intro", "best_intro")
    record = max(shares.max() for _, shares in histories)
    yield Claim(
        "control: fails the intro room", "yes", f"never above {percent(record)}", record <= 0.5
    )

    units = group.column("units").round()
    yield _median("control: at most 4 units", "3", units, lambda median: median <= 4)


def _share(statement: str, published: str, runs: int, group: Group, least_percent: int) -> Claim:
    holds = 100 * runs >= least_percent * group.size
    return Claim(
        f"{statement}, in {least_percent}% of runs", published, f"{runs} of {group.size}", holds
    )


def _median(
    statement: str, published: str, values: NDArray[np.float64], holds: Callable[[float], bool]
) -> Claim:
    """The value that half of the runs had reached, as in a report. Infinity stands for never."""
    median = float(np.quantile(values, 0.5, method="inverted_cdf"))
    low, middle, high = (
        "never" if np.isinf(value) else figure(value)
        for value in (values.min(), median, values.max())
    )
    return Claim(statement, published, f"median {middle} ({low} to {high})", holds(median))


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
        study = plan_study("rooms", vary={name: values}, seeds="1-10", steps=3000, every=10)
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
            "Two parents for none, half or all of the children",
            "crossover",
            "0,0.5,1",
        ),
        preset(
            "What makes a strategy general?",
            "A question that lapses at the door, or lingers",
            "lingering_cue",
            "false,true",
        ),
    ]
