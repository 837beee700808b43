"""Crypsis with and without its predator. The source gives no figures, so the bars are ours."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from ...studies.plan import Study, plan_study
from ...studies.published import Claim, Preset
from ...studies.store import Store
from ...wording import percent
from .measures import HIDDEN_FALL
from .parameters import CrypsisParameters

if TYPE_CHECKING:
    from ...studies.groups import Group

PREDATION = CrypsisParameters().predation
NINE_IN_TEN = 0.9
NO_FIGURE = "no figure"


def studies(quick: bool) -> dict[str, Study]:
    study = plan_study(
        "crypsis",
        vary={"predation": [PREDATION, 0]},
        settings={"shuffle_trial": True},
        seeds="2001-2020" if quick else "2001-2200",
        steps=100,
    )
    return {"predator": study}


def claims(results: Mapping[str, Store]) -> Iterator[Claim]:
    from ...studies.groups import group_of
    from ...studies.statistics import median

    hunted, safe = (group_of(results["predator"], predation=each) for each in (PREDATION, 0))
    statement = "contrast falls by 70% within 100 generations"
    still = (hunted.column("contrast_fall") >= HIDDEN_FALL).sum()
    hidden = f"{hunted.successes} of {hunted.size} populations; {still} at the 100th"
    yield Claim(statement, NO_FIGURE, hidden, hunted.success_rate.value >= NINE_IN_TEN)

    fall = median(safe.column("contrast_fall"))
    ours = f"median fall {percent(fall.value)} ({percent(fall.low)} to {percent(fall.high)})"
    holds = fall.low <= 0 and not safe.successes
    yield Claim("with no predator it does not", NO_FIGURE, f"{ours}; {safe.successes} hid", holds)

    share, ours = _staying(hunted)
    statement = "evolved weights keep to matching ground more than shuffled ones"
    yield Claim(statement, NO_FIGURE, ours, share >= NINE_IN_TEN)
    share, ours = _staying(safe)
    yield Claim("with no predator they do not", NO_FIGURE, ours, share <= 0.5)


def _staying(group: Group) -> tuple[float, str]:
    """The share of populations whose own weights win the trial, and the figures in words."""
    evolved, shuffled = group.columns(["trial_evolved", "trial_shuffled"])
    wins = evolved > shuffled
    means = f"{percent(evolved.mean())} against {percent(shuffled.mean())} of a life"
    return float(wins.mean()), f"{wins.sum()} of {group.size}; {means}"


def presets() -> list[Preset]:
    def varying(**vary: str) -> Study:
        return plan_study("crypsis", vary=vary, seeds="1-20", steps=100, every=1)

    return [
        Preset(
            "Does hiding need a predator?",
            "From no predation to the usual, 20 seeds each.",
            varying(predation=f"0,0.01,0.1,{PREDATION}"),
        ),
        Preset(
            "How much mutation is best?",
            "Five rates of mutation in the weights, 20 seeds each.",
            varying(mutation_rate="0,0.01,0.05,0.15,0.5"),
        ),
        Preset(
            "Does crossover help?",
            "One parent against two, 20 seeds each.",
            varying(crossover="0,1"),
        ),
    ]
