"""Genetic operators that know nothing of what a genome means.

A genome is a two-dimensional array, real or integer. A row holds the genes that belong together,
such as those of one neuron.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiling import subroutine
from .randomness import Generator, below, bits, misses, normal, uniform

Genome = NDArray[Any]

_FOUR_BYTES_DEVIATION = math.sqrt(4 * (256**2 - 1) / 12)


@subroutine
def rank(fitness: NDArray[Any], cost: NDArray[Any], ranking: NDArray[np.int64]) -> None:
    """Fill `ranking` with the best individuals, as many as it holds, the fittest first.

    Ties go to the lower cost, then to the earlier individual. A fitness of NaN comes last.
    """
    for newcomer in range(len(fitness)):
        place = min(newcomer, len(ranking))
        while place > 0 and _beats(fitness, cost, newcomer, ranking[place - 1]):
            if place < len(ranking):
                ranking[place] = ranking[place - 1]
            place -= 1
        if place < len(ranking):
            ranking[place] = newcomer


@subroutine
def _beats(fitness: NDArray[Any], cost: NDArray[Any], one: int, other: int) -> bool:
    if fitness[one] == fitness[other]:
        return bool(cost[one] < cost[other])
    only_other_is_nan = fitness[other] != fitness[other] and fitness[one] == fitness[one]
    return bool(fitness[one] > fitness[other] or only_other_is_nan)


@subroutine
def select(generator: Generator, ranking: NDArray[np.int64]) -> int:
    """Truncation selection: any of the ranked individuals, with equal chances."""
    return int(ranking[below(generator, len(ranking))])


@subroutine
def cross_over(generator: Generator, child: Genome, mate: Genome) -> None:
    """Replace each row of `child` by the mate's, with a chance of one half."""
    for row in range(child.shape[0]):
        if uniform(generator) < 0.5:
            for column in range(child.shape[1]):
                child[row, column] = mate[row, column]


@subroutine
def mutate(
    generator: Generator, genome: Genome, chance: float, spread: float, limit: float, whole: bool
) -> None:
    """Add normal noise to each gene with this chance, keeping it within ±`limit`.

    `whole` rounds the noise, as integer genes need: storing alone would drag them towards zero.
    """
    rows, columns = genome.shape
    gene = misses(generator, chance)
    while gene < rows * columns:
        row, column = gene // columns, gene % columns
        noise = normal(generator) * spread
        changed = genome[row, column] + (np.rint(noise) if whole else noise)
        genome[row, column] = min(max(changed, -limit), limit)
        gene += 1 + misses(generator, chance)


@subroutine
def jolt(generator: Generator, genome: Genome, share: float, spread: float, limit: int) -> None:
    """Add whole, bell-shaped noise to this share of an integer genome, keeping it within ±`limit`.

    One draw gives both the gene and its noise, which is many times faster than `mutate`.
    """
    scale = spread / _FOUR_BYTES_DEVIATION
    for _ in range(_how_many(generator, genome, share)):
        draw = _draw(generator)
        gene = _gene_at(genome, draw)
        noise = (draw >> 32 & 255) + (draw >> 40 & 255) - (draw >> 48 & 255) - (draw >> 56 & 255)
        genome[gene] = min(max(genome[gene] + np.int64(np.rint(noise * scale)), -limit), limit)


@subroutine
def erase(generator: Generator, genome: Genome, share: float) -> None:
    """Set this share of the genes to zero."""
    for _ in range(_how_many(generator, genome, share)):
        genome[_gene_at(genome, _draw(generator))] = 0


@subroutine
def _draw(generator: Generator) -> np.int64:
    return np.uint64(bits(generator)).view(np.int64)


@subroutine
def _how_many(generator: Generator, genome: Genome, share: float) -> int:
    """A share of the genes, rounded at random so as to be right on average."""
    return int(share * genome.size + uniform(generator))


@subroutine
def _gene_at(genome: Genome, draw: np.int64) -> tuple[np.uint64, np.uint64]:
    """A row and a column from the lower half of a draw. The same gene may come up twice."""
    rows, columns = genome.shape
    return np.uint64((draw & 65535) * rows >> 16), np.uint64((draw >> 16 & 65535) * columns >> 16)
