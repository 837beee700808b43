"""The Baldwin effect and shielding, judged on the histories of the runs that lasted."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ...studies.published import Claim
from ...studies.rows import samples_of
from ...studies.store import Store
from ...wording import percent

if TYPE_CHECKING:
    from ...studies.statistics import Estimate

KEPT = 0.75
"""Genes count as kept by selection if they change at less than this share of the neutral rate."""


class Survivors:
    """The histories of the runs that lasted. Each figure has one value a run."""

    def __init__(self, store: Store) -> None:
        runs = (run for run in store.runs(0, with_history=True) if not (run.stopped or run.error))
        self._histories = [samples_of(store, run) for run in runs]
        self._names = ["step", *store.metric_names]
        self.end = store.study.steps

    def __len__(self) -> int:
        return len(self._histories)

    def during(self, metric: str, first: float, last: float) -> list[NDArray[np.float64]]:
        column = self._names.index(metric)
        return [h[(h[:, 0] >= first) & (h[:, 0] <= last), column] for h in self._histories]

    def mean(self, metric: str, first: float, last: float) -> NDArray[np.float64]:
        known = (run[~np.isnan(run)] for run in self.during(metric, first, last))
        return np.array([run.mean() if run.size else np.nan for run in known])

    def rate(self, genes: str, first: float, last: float) -> NDArray[np.float64]:
        """Mutations kept along lineages, as a share of those kept in neutral genes."""
        kept, neutral = (
            np.array([run[-1] - run[0] for run in self.during(f"flips_{group}", first, last)])
            for group in (genes, "neutral")
        )
        shares: NDArray[np.float64] = kept / np.where(neutral > 0, neutral, np.nan)
        return shares


def claims_of_long_runs(runs: Survivors, early_ticks: int) -> Iterator[Claim]:
    from ...studies.statistics import median

    early, late = (1, early_ticks), (runs.end // 2, runs.end)
    newborn = median(runs.mean("newborn_approach", *late))
    statement = "Baldwin: going for grass becomes inborn"
    yield Claim(statement, "one run", f"{_share(newborn)}; chance 25%", newborn.low > 0.5)

    lead = median(runs.mean("adult_approach", *early) - runs.mean("newborn_approach", *early))
    statement = "Baldwin: at first, adults do it better than newborns"
    yield Claim(statement, "implied", f"by {_share(lead)}", lead.low > 0)

    for when, span, sign in (("first, the values", early, 1), ("later, the actions", late, -1)):
        rates = runs.rate("grass_value", *span), runs.rate("grass_action", *span)
        holds = median(sign * (rates[1] - rates[0])).low > 0
        yield Claim(f"Baldwin: {when} for grass are kept best", "one run", _rates(*rates), holds)

    values, actions = runs.rate("predator_value", *late), runs.rate("predator_action", *late)
    holds = median(actions).high < KEPT <= median(values).low
    statement = "shielding: flight is kept, while fear drifts"
    yield Claim(statement, "one run", _rates(values, actions), holds)


def aims_of_long_runs(runs: Survivors, early_ticks: int) -> Iterator[Claim]:
    """What the hunted ecology was tuned for. Each is judged by the median over the runs."""
    from ...studies.statistics import median

    early, late = (1, early_ticks), (runs.end // 2, runs.end)
    for skill, doing in (("approach", "going for grass"), ("flight", "fleeing")):
        lead = median(runs.mean(f"adult_{skill}", *early) - runs.mean(f"newborn_{skill}", *early))
        statement = f"at first, adults lead by 10 points in {doing}"
        yield Claim(statement, "not tested", f"by {_share(lead)}", lead.value >= 0.1)

    flight = median(runs.mean("newborn_flight", *late))
    yield Claim("inborn flight reaches 55%", "not tested", _share(flight), flight.value >= 0.55)

    value = median(runs.mean("value_predator", *late))
    ours = "their value is {:.2f} ({:.2f} to {:.2f})".format(*value)
    yield Claim(
        "a dislike of predators evolves", "not tested", ours, value.value < -0.1 and value.high < 0
    )


def _share(estimate: Estimate) -> str:
    value, low, high = map(percent, estimate)
    return f"{value} ({low} to {high})"


def _rates(values: NDArray[np.float64], actions: NDArray[np.float64]) -> str:
    from ...studies.statistics import median

    return f"values change at {_share(median(values))}, actions at {_share(median(actions))}"
