"""What is measured of a life, and the trial of evolved weights against shuffled ones."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel
from ..randomness import Generator
from .breeding import shuffle
from .creatures import Bodies, Brains, Genomes, Reals
from .food import Food
from .ground import COLOURS, MATCHING_CONTRAST, Ground, likest_cells
from .life import Habitat, live, settle, wire

HIDDEN_FALL = 0.7

LIFE_HELP = {
    "contrast": "The gap between a creature's colour and the ground under it, averaged over its "
    "life and then over the last finished generation. At generation 0, the founders' at birth.",
    "fitness": "The mean number of berries eaten in that generation.",
    "best_fitness": "The most berries that one of its creatures ate.",
    "survival": "The share of it that was never taken.",
    "matching": "The mean share of a life spent on matching ground: at a contrast of 0.1 or less.",
}
NEEDS_A_LIFE = ("fitness", "best_fitness", "survival")
METRIC_HELP = {
    **LIFE_HELP,
    "contrast_fall": "The share of generation 0's contrast that has gone.",
    "hidden_at": "The first generation at which that fall was 70% or more.",
    "colour": "The present generation's mean colour, from 0 (dark) to 1 (light).",
    "colour_spread": "The standard deviation of its colours.",
    "trial_evolved": "With `shuffle_trial`: its `matching` in a life with no predator, begun at "
    "random places on matching ground.",
    "trial_shuffled": "The same with each creature's weights shuffled, and its colour kept.",
}


@kernel
def summarise(ground: Ground, colour: Reals, bodies: Bodies, summary: NDArray[np.float64]) -> None:
    """Fill `summary` with the figures of `LIFE_HELP`."""
    count = len(colour)
    contrast = matching = 0.0
    eaten = most = alive = 0
    for creature in range(count):
        age = bodies.age[creature]
        if age:
            contrast += float(bodies.exposure[creature]) / age
            matching += bodies.matched[creature] / age
        else:
            kind = ground[int(bodies.y[creature]), int(bodies.x[creature])]
            at_birth = abs(colour[creature] - COLOURS[kind])
            contrast += at_birth
            matching += at_birth <= MATCHING_CONTRAST
        eaten += bodies.eaten[creature]
        most = max(most, bodies.eaten[creature])
        alive += bodies.alive[creature]
    summary[0], summary[1], summary[2] = contrast / count, eaten / count, most
    summary[3], summary[4] = alive / count, matching / count


def shuffle_trial(
    generator: Generator, ground: Ground, genomes: Genomes, regrowth: int, ticks: int
) -> tuple[float, float]:
    """The share of a life on matching ground: with the weights as they are, and shuffled.

    Both lives start in the same random places on matching ground, so birthplace explains no
    difference, and have no predator, so neither does the death of those that stray.
    """
    shuffled = Genomes(genomes.colour, genomes.weights.copy())
    shuffle(generator, shuffled)
    nests = likest_cells(generator, ground, genomes.colour)

    def matching(tried: Genomes) -> float:
        count, hidden, _ = tried.weights.shape
        habitat = Habitat(ground, Food.bare(), generator.copy())
        bodies, brains = Bodies.empty(count), Brains.empty(count, hidden)
        settle(habitat, bodies, nests)
        wire(tried, brains)
        live(habitat, tried.colour, bodies, brains, 0.0, regrowth, ticks)
        return float(bodies.matched.mean()) / ticks

    return matching(genomes), matching(shuffled)
