"""Ackley and Littman's ranking of the modes, where it holds, the Baldwin effect and shielding."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from ...studies.plan import Study, plan_study
from ...studies.published import Claim, Preset
from ...studies.store import Store
from ...wording import p_value
from ..parameters import Value
from .long_runs import Survivors, aims_of_long_runs, claims_of_long_runs
from .parameters import ECOLOGIES

if TYPE_CHECKING:
    from ...studies.groups import Group

MODES = ("both", "learning", "evolution", "neither", "random")
RIVALS = ("learning", "evolution")
MAP: dict[str, tuple[Value, ...]] = {
    "metabolism": (0.75, 1.1, 1.5),
    "predator_life": ("fixed", "breeding"),
    "predators": (4, 54),
}
FREEZES = (100, 300, 1000, 3000)
SIGNIFICANCE = 0.01
EARLY_TICKS = {"harsh": 1000, "slow": 10_000, "hunted": 5000}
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
_plan_hunted = partial(_plan, settings=ECOLOGIES["hunted"])
_plan_weights = partial(
    _plan, vary={"plastic_weights": ("all", "sight", "body")}, settings={"mode": "learning"}
)
INHERITANCES: dict[str, tuple[Value, ...]] = {"inheritance": ("darwin", "lamarck")}
COSTS: dict[str, tuple[Value, ...]] = {"learning_cost": (0, 0.1, 0.3)}


def _plan_steady_and_changing(vary: Mapping[str, tuple[Value, ...]], **size: Any) -> Study:
    """The hunted ecology, with its predators there from the start or coming at tick 4,000."""
    settings = dict(ECOLOGIES["hunted"])
    predators = settings.pop("predators")
    vary, at = {**vary, "predators": (predators, 0)}, {4000: {"predators": predators}}
    return _plan(vary=vary, settings=settings, at=at, **size)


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
        "weights": _plan_weights(**size(100, 3000, 5, 1000)),
        "hunted": _plan_hunted(every=500, **size(40, 100_000, 12, 40_000)),
        "hunted-modes": _plan_hunted(vary={"mode": MODES[:4]}, **size(60, 20_000, 20, 3000)),
        "what-if": _plan_steady_and_changing(INHERITANCES | COSTS, **size(40, 6000, 1, 4500)),
        "what-if-harsh": _plan(
            vary={**INHERITANCES, "learning_cost": (0, 1, 3)}, **size(60, 3000, 2, 1000)
        ),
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

    hunted = partial(group_of, results["hunted-modes"])
    for longer, shorter in (MODES[:2], RIVALS):
        statement = f"hunted: {longer} outlives {shorter}"
        yield Claim(statement, "yes", *outlives(hunted(mode=longer), hunted(mode=shorter)))
    for ecology, early_ticks in EARLY_TICKS.items():
        survivors = Survivors(results[ecology])
        among = f"over the {len(survivors)} of {results[ecology].study.size} that lasted"
        found = list(claims_of_long_runs(survivors, early_ticks))
        found += aims_of_long_runs(survivors, early_ticks) if ecology == "hunted" else []
        for statement, published, ours, holds in found:
            yield Claim(f"{ecology}: {statement}", published, f"{ours}; {among}", holds)


def outlives(first: Group, second: Group) -> tuple[str, bool]:
    from ...studies.statistics import log_rank

    test = log_rank(first.durations, second.durations)
    alive = f"{first.successes} against {second.successes} of {first.size} alive"
    return f"{alive}, p {p_value(test.p)}", test.first_lasts_longer and test.p < SIGNIFICANCE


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
        Preset(
            "Which weights does learning need?",
            "Learning alone, in the harsh ecology, confined to the weights for sight or the body.",
            _plan_weights(seeds="1-40", steps=3000, every=50),
        ),
        Preset(
            "Can agents learn to flee?",
            "In the hunted ecology adults eat and flee better than newborns, and the genes follow.",
            _plan_hunted(seeds="1-10", steps=50_000, every=500),
        ),
        Preset(
            "What if lessons were inherited?",
            "Darwin against Lamarck, with predators all along (60) or from tick 4,000 on (0).",
            _plan_steady_and_changing(INHERITANCES, seeds="1-20", steps=6000, every=100),
        ),
        Preset(
            "What if learning cost energy?",
            "Three prices, with predators all along (60) or from tick 4,000 on (0).",
            _plan_steady_and_changing(COSTS, seeds="1-20", steps=6000, every=100),
        ),
    ]
