"""Ackley and Littman's ranking of the modes, where it holds, the Baldwin effect and shielding."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ...studies.plan import Study, plan_study
from ...studies.published import Claim, Preset
from ...studies.rows import samples_of
from ...studies.store import Store
from ...wording import p_value, percent
from ..parameters import Value
from .parameters import ECOLOGIES

if TYPE_CHECKING:
    from ...studies.groups import Group
    from ...studies.statistics import Estimate

MODES = ("both", "learning", "evolution", "neither", "random")
RIVALS = ("learning", "evolution")
MAP: dict[str, tuple[Value, ...]] = {
    "metabolism": (0.75, 1.1, 1.5),
    "predator_life": ("fixed", "breeding"),
    "predators": (4, 54),
}
FREEZES = (100, 300, 1000, 3000)
SIGNIFICANCE = 0.01
KEPT = 0.75
"""Genes count as kept by selection if they change at less than this share of the neutral rate."""
EARLY_TICKS = {"harsh": 1000, "slow": 10_000}
"""By ecology: the first dozen or so generations."""

_GENTLE = ECOLOGIES["gentle"]
_plan = partial(plan_study, "world")
_plan_map = partial(
    _plan,
    vary={"mode": RIVALS, **MAP},
    settings={name: value for name, value in _GENTLE.items() if name not in MAP},
)
_plan_gentle = partial(_plan, vary={"mode": RIVALS}, settings=_GENTLE)
_plan_slow = partial(_plan, settings=ECOLOGIES["slow"], every=500)
_plan_freezes = partial(_plan, vary={"freeze_at": FREEZES, "mode": MODES[:2]}, steps=5000)


def studies(quick: bool) -> dict[str, Study]:
    def size(seeds: int, steps: int, quick_seeds: int, quick_steps: int) -> dict[str, Any]:
        seeds, steps = (quick_seeds, quick_steps) if quick else (seeds, steps)
        return {"seeds": range(2001, 2001 + seeds), "steps": steps}

    return {
        "modes": _plan(vary={"mode": MODES}, **size(100, 100_000, 100, 5000)),
        "gentle": _plan_gentle(**size(100, 10_000, 100, 10_000)),
        "harsh": _plan(every=250, **size(20, 1_000_000, 12, 30_000)),
        "slow": _plan_slow(**size(20, 200_000, 12, 40_000)),
        "frozen": _plan_freezes(**size(40, 5000, 20, 5000)),
        "ecologies": _plan_map(**size(40, 10_000, 5, 3000)),
    }


def claims(results: Mapping[str, Store]) -> Iterator[Claim]:
    from ...studies.groups import group_of

    modes = {mode: group_of(results["modes"], mode=mode) for mode in MODES}
    for longer, shorter in [*(("both", other) for other in MODES[1:]), RIVALS]:
        yield Claim(f"{longer} outlives {shorter}", "yes", *outlives(modes[longer], modes[shorter]))

    long = group_of(results["harsh"])
    statement = f"with both, some last {long.store.study.steps:,} ticks"
    alive = f"{long.successes} of {long.size}"
    yield Claim(statement, "7% last a million", alive, long.successes > 0)

    learning, evolution = (group_of(results["gentle"], mode=mode) for mode in RIVALS)
    statement = "in a gentle ecology, evolution outlives learning"
    yield Claim(statement, "not tested", *outlives(evolution, learning))

    frozen = partial(group_of, results["frozen"], freeze_at=FREEZES[-1])
    statement = f"frozen at tick {FREEZES[-1]:,}, both outlives learning"
    yield Claim(statement, "not tested", *outlives(frozen(mode="both"), frozen(mode="learning")))
    for ecology, early_ticks in EARLY_TICKS.items():
        survivors = Survivors(results[ecology])
        among = f"over the {len(survivors)} of {results[ecology].study.size} that lasted"
        for statement, published, ours, holds in _claims_of_long_runs(survivors, early_ticks):
            yield Claim(f"{ecology}: {statement}", published, f"{ours}; {among}", holds)


def outlives(first: Group, second: Group) -> tuple[str, bool]:
    from ...studies.statistics import log_rank

    test = log_rank(first.durations, second.durations)
    alive = f"{first.successes} against {second.successes} of {first.size} alive"
    return f"{alive}, p {p_value(test.p)}", test.first_lasts_longer and test.p < SIGNIFICANCE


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


def _claims_of_long_runs(runs: Survivors, early_ticks: int) -> Iterator[Claim]:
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


def _share(estimate: Estimate) -> str:
    value, low, high = map(percent, estimate)
    return f"{value} ({low} to {high})"


def _rates(values: NDArray[np.float64], actions: NDArray[np.float64]) -> str:
    from ...studies.statistics import median

    return f"values change at {_share(median(values))}, actions at {_share(median(actions))}"


def presets() -> list[Preset]:
    return [
        Preset(
            "Does learning help evolution?",
            "The five modes in the harsh, default ecology. Learning alone beats evolution alone.",
            _plan(vary={"mode": MODES}, seeds="1-40", steps=3000, every=50),
        ),
        Preset(
            "When does evolution beat learning?",
            "The two alone, in a gentle ecology whose few predators multiply.",
            _plan_gentle(seeds="1-100", steps=10_000, every=100),
        ),
        Preset(
            "Which ecologies favour which?",
            "A map of learning against evolution, over hunger and predators.",
            _plan_map(seeds="1-20", steps=5000),
        ),
        Preset(
            "Does what was learned become inborn?",
            "Learning and evolution stop in mid-run: the later, the less it matters.",
            _plan_freezes(seeds="1-20"),
        ),
        Preset(
            "Do adults know more than newborns?",
            "Long lives in a slow ecology: adults learn to go for grass, and the genes follow.",
            _plan_slow(seeds="1-10", steps=50_000),
        ),
    ]
