"""What can be set in Crypsis."""

from __future__ import annotations

from typing import Any, Literal

from ..parameters import Parameters, parameter
from .creatures import MAX_HIDDEN
from .food import MAX_REGROWTH


def _breeding(default: float, help: str, low: float, high: float) -> Any:
    return parameter(
        default, help, group="Evolution", live=True, source="ours", between=(low, high)
    )


def _fixed(default: int, help: str, group: str, low: int, high: int, unit: str) -> Any:
    return parameter(
        default, help, group=group, live=False, source="ours", between=(low, high), unit=unit
    )


class CrypsisParameters(Parameters):
    predation: float = parameter(
        0.4,
        "A grown creature's chance of being taken at a tick is this times its contrast squared.",
        group="Habitat",
        live=True,
        source="ours",
        between=(0, 1),
    )
    regrowth: int = parameter(
        10,
        "How long an eaten berry takes to grow back.",
        group="Habitat",
        live=True,
        source="ours",
        between=(1, MAX_REGROWTH),
        unit="ticks",
    )
    grounds: int = _fixed(3, "Kinds of ground at the start.", "Habitat", 1, 5, "kinds")
    patch_size: int = _fixed(22, "About how wide a patch is.", "Habitat", 6, 60, "cells")

    population: int = _fixed(100, "Creatures in each generation.", "Creatures", 2, 400, "creatures")
    life: int = _fixed(200, "How long a generation lasts.", "Creatures", 10, 600, "ticks")
    hidden: int = _fixed(3, "The size of the hidden layer.", "Creatures", 1, MAX_HIDDEN, "units")

    selection: Literal["food", "survival"] = parameter(
        "food",
        "Who breeds: those that ate most, or all that are alive when the generation ends.",
        group="Evolution",
        live=True,
        source="ours",
        labels={"food": "The best fed", "survival": "All survivors"},
    )
    parents: float = _breeding(0.35, "The share of creatures that count as best fed.", 0.01, 1)
    crossover: float = parameter(
        0.0,
        "The chance that a child has two parents, and gets each hidden unit and its colour from "
        "either. At 0, reproduction is asexual.",
        group="Evolution",
        live=True,
        source="literature",
        between=(0, 1),
    )
    mutation_rate: float = _breeding(0.15, "The chance that a child's weight mutates.", 0, 1)
    mutation_size: float = _breeding(1.0, "The standard deviation of a weight's mutation.", 0, 4)
    colour_mutation_rate: float = _breeding(0.15, "The chance that its colour mutates.", 0, 1)
    colour_mutation_size: float = _breeding(
        0.08, "The standard deviation of a colour's mutation.", 0, 0.5
    )

    shuffle_trial: bool = parameter(
        False,
        "Try each generation against its shuffled weights. It is slower, and changes nothing.",
        group="Measuring",
        live=True,
        source="ours",
    )
