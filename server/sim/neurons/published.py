"""The lessons' claims about what networks can and cannot learn. They give no figures."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from ...studies.plan import Study, plan_study
from ...studies.published import Claim, Preset
from ...studies.store import Store
from ...wording import figure, percent
from ..parameters import Value
from .tasks import FUNCTIONS

if TYPE_CHECKING:
    from ...studies.groups import Group

EPOCHS = 10_000
MOST = 0.5


def studies(quick: bool) -> dict[str, Study]:
    def varying(vary: dict[str, str], **settings: Value) -> Study:
        seeds = "2001-2010" if quick else "2001-2100"
        return plan_study("neurons", vary=vary, settings=settings, seeds=seeds, steps=EPOCHS)

    return {
        "functions": varying({"task": ",".join(FUNCTIONS)}, activation="threshold"),
        "product": varying({}, task="xor", activation="threshold", product=True),
        "hidden": varying({"hidden": "2,4", "trainer": "gradient,evolution"}, task="xor"),
        "unseen": varying({"task": "mammals,letter"}),
        "shapes": varying({"coding": "distributed,local"}, task="shapes"),
        "ridge": varying({}, task="ridge", hidden=2),
    }


def claims(results: Mapping[str, Store]) -> Iterator[Claim]:
    from ...studies.groups import group_of

    rates = {
        task: group_of(results["functions"], task=task).success_rate.value for task in FUNCTIONS
    }
    always, never = ([task for task in rates if rates[task] == rate] for rate in (1, 0))
    ours = f"{len(always)} on every seed; never {', '.join(never).upper()}"
    holds = len(always) == 14 and never == ["xor", "xnor"]
    yield Claim("Boolean functions that one neuron learns", "not XOR", ours, holds)
    yield _learning("XOR with the product", group_of(results["product"]))
    for trainer, way in {"gradient": "back-propagation", "evolution": "evolution"}.items():
        for hidden in (2, 4):
            group = group_of(results["hidden"], hidden=hidden, trainer=trainer)
            yield _learning(f"XOR with {hidden} hidden units, by {way}", group)

    for task, unseen in {"mammals": "the eagle and the orca", "letter": "the T elsewhere"}.items():
        group = group_of(results["unseen"], task=task)
        right = group.column("test_accuracy").mean()
        holds = group.successes == group.size and right > MOST
        yield Claim(f"unseen: {unseen}", "no figure", f"{percent(right)} right", bool(holds))
    distributed, local = (
        group_of(results["shapes"], coding=coding).column("test_accuracy").mean()
        for coding in ("distributed", "local")
    )
    ours = f"{percent(distributed)} right against {percent(local)}"
    statement = "unseen shapes: distributed coding beats local"
    yield Claim(statement, "no figure", ours, bool(distributed > local))

    ridge = group_of(results["ridge"])
    stalled = sum(run.stopped == "stalled" for run in ridge.runs())
    ours = f"on the ridge {stalled} of {ridge.size} stall, and {ridge.successes} learn"
    holds = stalled > 0 and ridge.successes > 0
    yield Claim("with a hidden layer, descent can stick", "it can", ours, holds)


def _learning(statement: str, group: Group) -> Claim:
    from ...studies.statistics import median_duration

    epochs = figure(median_duration(group.survival).value)
    ours = f"{group.successes} of {group.size}; median {epochs} epochs"
    return Claim(statement, "can be learned", ours, group.success_rate.value > MOST)


def presets() -> list[Preset]:
    def varying(vary: dict[str, str], steps: int, **settings: Value) -> Study:
        return plan_study("neurons", vary=vary, settings=settings, seeds="1-20", steps=steps)

    return [
        Preset(
            "How many hidden units does XOR need?",
            "From none to eight, 20 seeds each.",
            varying({"hidden": "0,1,2,4,8"}, 5000, task="xor"),
        ),
        Preset(
            "Learn or evolve?",
            "Both trainers on the ring, 20 seeds each. A generation scores 50 networks.",
            varying({"trainer": "gradient,evolution"}, 1000, task="ring", hidden=4),
        ),
        Preset(
            "Do more units avoid local minima?",
            "The ridge with two to six hidden units, 20 seeds each.",
            varying({"hidden": "2,3,4,6"}, 5000, task="ridge"),
        ),
    ]
