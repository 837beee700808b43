"""What can be set in ROOMS."""

from __future__ import annotations

from typing import Any, Literal

from ..parameters import Parameters, parameter
from .genome import MAX_UNITS, MAX_WEIGHT, MIN_UNITS


def _breeding(default: float, help: str, low: float, high: float, unit: str = "") -> Any:
    return parameter(
        default, help, group="Evolution", live=True, source="ours", between=(low, high), unit=unit
    )


def _pay(default: int, help: str) -> Any:
    return parameter(
        default, help, group="Trials", live=False, source="ours", between=(0, 100), unit="points"
    )


class RoomsParameters(Parameters):
    lobectomy: bool = parameter(
        False,
        "Cut the links from the directive network to the memory, so that nothing can be asked.",
        group="Experiment",
        live=False,
        source="literature",
    )
    stop: Literal["target", "source", "never"] = parameter(
        "target",
        "End at 95% correct in every kind of room, which a lobectomised population never reaches; "
        "also after 1,000 generations without progress, as the source does; or never.",
        group="Experiment",
        live=True,
        source="ours",
        labels={"target": "At the target", "source": "At the target or a stall", "never": "Never"},
    )
    population: int = parameter(
        100,
        "Agents in each generation.",
        group="Experiment",
        live=False,
        source="literature",
        between=(2, 300),
        unit="agents",
    )
    max_units: int = parameter(
        MAX_UNITS,
        "The most units that a directive network can have.",
        group="Experiment",
        live=False,
        source="literature",
        between=(MIN_UNITS, MAX_UNITS),
        unit="units",
    )

    parents: float = _breeding(0.1, "The share of agents, from the best down, that breed.", 0.01, 1)
    crossover: float = _breeding(1.0, "The chance that a child mixes two parents' units.", 0, 1)
    mutation_rate: float = _breeding(0.02, "The share of a child's weights that mutate.", 0, 0.2)
    recurrent_mutation: float = _breeding(
        0.1, "The mutation rate of links between units, as a share of the usual rate.", 0, 1
    )
    pruning: float = _breeding(
        0.05, "The share of a child's links between units that are set to zero.", 0, 0.2
    )
    mutation_size: float = _breeding(2.0, "The standard deviation of a mutation.", 0, MAX_WEIGHT)
    weight_limit: float = _breeding(16.0, "How far from 0 a weight can mutate.", 1, MAX_WEIGHT)
    unit_gain: float = _breeding(0.013, "The chance that a child gains a silent unit.", 0, 1)
    unit_loss: float = _breeding(
        0.008, "Times a child's number of units, the chance that it loses one.", 0, 0.02
    )

    patience: int = parameter(
        12,
        "How long an agent may stay in one room.",
        group="Trials",
        live=False,
        source="ours",
        between=(1, 16),
        unit="ticks",
    )
    lingering_cue: bool = parameter(
        False,
        "Let a question to the memory outlast the walk through a door. Otherwise the memory "
        "answers to the senses alone on the first tick in a new room.",
        group="Trials",
        live=False,
        source="ours",
    )
    big_reward: int = _pay(10, "Fitness gained at the big reward.")
    small_reward: int = _pay(5, "Fitness gained at the small reward.")
    small_punishment: int = _pay(7, "Fitness lost at the small punishment.")
    big_punishment: int = _pay(10, "Fitness lost at the big punishment.")
    time_out: int = _pay(14, "Fitness lost by staying in a room for too long.")
