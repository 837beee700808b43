"""What can be set in Neurons."""

from __future__ import annotations

from typing import Any, Literal

from ..parameters import Parameters, parameter
from .network import Activation, HiddenActivation
from .tasks import FUNCTIONS, Coding, Task

_TASK_LABELS: dict[str, str] = {
    **{name: name.replace("_", " ").upper() for name in FUNCTIONS},
    "a_not_b": "A AND NOT B",
    "b_not_a": "B AND NOT A",
    "letter": "The letter T",
    "table": "Your own table",
}


def _breeding(default: float, help: str, low: float, high: float) -> Any:
    return parameter(
        default, help, group="Evolution", live=True, source="ours", between=(low, high)
    )


class NeuronsParameters(Parameters):
    task: Task = parameter(
        "and",
        "What to learn: a Boolean function of A and B, another built-in set, or your own table.",
        group="Patterns",
        live=False,
        source="literature",
        labels=_TASK_LABELS,
    )
    coding: Coding = parameter(
        "distributed",
        "For the shapes: an output for each feature (has corners, is closed), or for each shape.",
        group="Patterns",
        live=False,
        source="literature",
    )
    own_patterns: str = parameter(
        "",
        "Patterns in place of a built-in task's, as the pattern editor writes them: "
        "mammals~dog.101.1~hen.110.0~bat.100.1.test. Put ~~ before another task's.",
        group="Patterns",
        live=True,
        source="ours",
    )

    hidden: int = parameter(
        0,
        "Units in each hidden layer. With none, the inputs feed the outputs directly.",
        group="Network",
        live=False,
        source="literature",
        between=(0, 64),
        unit="units",
    )
    layers: int = parameter(
        1,
        "Hidden layers, if there are hidden units.",
        group="Network",
        live=False,
        source="literature",
        between=(1, 3),
    )
    product: bool = parameter(
        False,
        "Add the product of the first two inputs as one more input.",
        group="Network",
        live=False,
        source="literature",
    )
    activation: Activation = parameter(
        "logistic",
        "What an output unit makes of its net input. A sign unit is an adaline: it answers "
        "−1, 0 or 1, and learns from its net input.",
        group="Network",
        live=True,
        source="literature",
        labels={"sign": "Sign (adaline)"},
    )
    hidden_activation: HiddenActivation = parameter(
        "logistic",
        "The same for hidden units. Threshold and sign have no slope; only evolution trains them.",
        group="Network",
        live=True,
        source="literature",
        labels={"relu": "ReLU"},
    )
    start: Literal["random", "example"] = parameter(
        "random",
        "The first weights: drawn from the seed, or worked out by hand for AND, OR and XOR.",
        group="Network",
        live=False,
        source="ours",
    )
    spread: float = parameter(
        1.0,
        "Random weights start within ± this, times √(2 ÷ the unit's sources).",
        group="Network",
        live=False,
        source="ours",
        between=(0, 10),
    )

    trainer: Literal["gradient", "evolution"] = parameter(
        "gradient",
        "The delta rule with back-propagation, or a genetic algorithm with a generation an epoch.",
        group="Training",
        live=True,
        source="literature",
        labels={"gradient": "Learning", "evolution": "Evolution"},
    )
    learning_rate: float = parameter(
        0.5,
        "The size of the delta rule's steps, η.",
        group="Training",
        live=True,
        source="ours",
        between=(0, 10),
    )
    shuffle: bool = parameter(
        True,
        "Learn the patterns in a new order in each epoch.",
        group="Training",
        live=True,
        source="ours",
    )
    stop: Literal["target", "never"] = parameter(
        "target",
        "End at the target or when the error stops falling; or only if the weights diverge.",
        group="Training",
        live=True,
        source="literature",
        labels={"target": "At the target or a stall"},
    )
    target_error: float = parameter(
        0.01,
        "The target is every training pattern right, with no more error than this.",
        group="Training",
        live=True,
        source="ours",
        between=(0, 0.25),
    )
    patience: int = parameter(
        1000,
        "A run has stalled when its lowest error has not fallen by 0.1% for this long.",
        group="Training",
        live=True,
        source="ours",
        between=(1, 100_000),
        unit="epochs",
    )

    population: int = parameter(
        50,
        "Networks in each generation.",
        group="Evolution",
        live=False,
        source="ours",
        between=(2, 200),
        unit="networks",
    )
    parents: float = _breeding(
        0.2, "The share of networks, from the best down, that breed.", 0.01, 1
    )
    crossover: float = _breeding(0.5, "The chance that a child mixes two parents' units.", 0, 1)
    mutation_rate: float = _breeding(0.2, "The chance that a child's weight mutates.", 0, 1)
    mutation_size: float = _breeding(0.3, "The standard deviation of a mutation.", 0, 5)
