"""The genetic algorithm: ranking, selection, crossover and mutation. It never sees the ground."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel, subroutine
from ..genetics import cross_over, mutate, rank, select
from ..randomness import Generator, below, uniform
from .creatures import COLUMNS, MAX_HIDDEN, MAX_WEIGHT, Bodies, Genomes, Whole
from .draws import uniforms

NOBODY = -1
# Rows of `Pedigree.from_mate` for a child that took everything from its mate.
_ALL_FROM_MATE = np.ones((MAX_HIDDEN + 1, 1), np.uint8)


class Breeding(NamedTuple):
    by_survival: bool
    best_fed: int
    crossover: float
    mutation_rate: float
    mutation_size: float
    colour_mutation_rate: float
    colour_mutation_size: float


class Pedigree(NamedTuple):
    """How the present generation came from the last one, its elders."""

    elder_eaten: Whole
    elder_age: Whole
    elder_alive: Whole
    ranking: NDArray[np.int64]
    """All the elders, the best first."""
    breeders: Whole
    """One number: how many of them, from the best down, could be chosen."""
    by_survival: Whole
    """One flag: whether they were ranked by survival rather than by food."""
    shuffled: Whole
    """One flag: whether the children's weights have been shuffled since."""
    parent: Whole
    mate: Whole
    from_mate: NDArray[np.uint8]
    """For each child: 1 for each hidden unit, and lastly the colour, that the mate gave."""

    @classmethod
    def empty(cls, count: int, hidden: int) -> Pedigree:
        eaten, age, alive = np.zeros((3, count), np.int32)
        parent, mate = np.full((2, count), NOBODY, np.int32)
        from_mate = np.zeros((count, hidden + 1, 1), np.uint8)
        ranking = np.arange(count, dtype=np.int64)
        breeders, by_survival, shuffled = np.zeros((3, 1), np.int32)
        return cls(
            eaten, age, alive, ranking, breeders, by_survival, shuffled, parent, mate, from_mate
        )


def founders(generator: Generator, count: int, hidden: int) -> Genomes:
    """Any colour, and weights within ±1."""
    colour, weights = uniforms(generator, count), uniforms(generator, count, hidden, COLUMNS)
    return Genomes(colour.astype(np.float32), (2 * weights - 1).astype(np.float32))


@kernel
def shuffle(generator: Generator, genomes: Genomes) -> None:
    """Put each creature's weights in a random order: the same numbers, wired at random."""
    for creature in range(len(genomes.weights)):
        row = genomes.weights[creature].reshape(-1)
        for last in range(len(row) - 1, 0, -1):
            other = below(generator, last + 1)
            row[last], row[other] = row[other], row[last]


def rank_elders(bodies: Bodies, breeding: Breeding, pedigree: Pedigree) -> None:
    """Ties go to the longer life, so selection goes on even when nobody lives to eat."""
    pedigree.elder_eaten[:], pedigree.elder_alive[:] = bodies.eaten, bodies.alive
    pedigree.elder_age[:] = bodies.age
    merit = bodies.alive if breeding.by_survival else bodies.eaten
    _rank(merit, -bodies.age, pedigree.ranking)
    survivors = np.count_nonzero(bodies.alive) if breeding.by_survival else 0
    pedigree.breeders[0] = survivors or breeding.best_fed
    pedigree.by_survival[0], pedigree.shuffled[0] = breeding.by_survival, False


@kernel
def _rank(merit: Whole, cost: Whole, ranking: NDArray[np.int64]) -> None:
    rank(merit, cost, ranking)


@kernel
def breed(
    generator: Generator, elders: Genomes, breeding: Breeding, pedigree: Pedigree, children: Genomes
) -> None:
    breeders = pedigree.ranking[: pedigree.breeders[0]]
    for child in range(len(children.colour)):
        parent, mate, from_mate = select(generator, breeders), NOBODY, pedigree.from_mate[child]
        for part in range(len(from_mate)):
            from_mate[part, 0] = 0
        if uniform(generator) < breeding.crossover:
            mate = select(generator, breeders)
            # Crossing marks in place of the genes themselves leaves a record of who gave what.
            cross_over(generator, from_mate, _ALL_FROM_MATE)
        pedigree.parent[child], pedigree.mate[child] = parent, mate
        _inherit(elders, pedigree, children, child)
    _mutate(generator, breeding, children)


@subroutine
def _inherit(elders: Genomes, pedigree: Pedigree, children: Genomes, child: int) -> None:
    parent, mate = pedigree.parent[child], pedigree.mate[child]
    from_mate = pedigree.from_mate[child]
    units = len(from_mate) - 1
    for unit in range(units):
        giver = mate if from_mate[unit, 0] else parent
        for column in range(COLUMNS):
            children.weights[child, unit, column] = elders.weights[giver, unit, column]
    children.colour[child] = elders.colour[mate if from_mate[units, 0] else parent]


@subroutine
def _mutate(generator: Generator, breeding: Breeding, children: Genomes) -> None:
    colour, count = children.colour, len(children.colour)
    weights = children.weights.reshape(count, -1)
    mutate(generator, weights, breeding.mutation_rate, breeding.mutation_size, MAX_WEIGHT, False)
    chance, spread = breeding.colour_mutation_rate, breeding.colour_mutation_size
    mutate(generator, colour.reshape(count, 1), chance, spread, 2.0, False)
    # Colours bounce off 0 and 1. Clipped, they would pile up there with no help from selection.
    for child in range(count):
        colour[child] = min(abs(colour[child]), 2.0 - abs(colour[child]))
