"""The genetic algorithm. It sees fitness and speed, and nothing of mazes or accuracy."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel, subroutine
from ..genetics import cross_over, erase, jolt, rank, select
from ..randomness import Generator, below, uniform
from .genome import BIAS, FROM_UNITS, MIN_UNITS, Population
from .memory import ONE
from .scoring import Scores


class Breeding(NamedTuple):
    crossover: float
    mutation_rate: float
    recurrent_mutation: float
    pruning: float
    mutation_size: float
    weight_limit: float
    unit_gain: float
    unit_loss: float
    max_units: int


@kernel
def found(generator: Generator, population: Population, max_units: int) -> None:
    """Fill an empty population with networks of random size, and weights within ±1."""
    for agent in range(len(population.units)):
        units = MIN_UNITS + below(generator, max_units - MIN_UNITS + 1)
        population.units[agent] = units
        for unit in range(units):
            _randomise(generator, population.genes[agent, unit, : FROM_UNITS + units])


@kernel
def choose_parents(scores: Scores, ranking: NDArray[np.int64]) -> None:
    rank(scores.fitness, scores.ticks, ranking)


@kernel
def breed(
    generator: Generator,
    parents: Population,
    ranking: NDArray[np.int64],
    breeding: Breeding,
    children: Population,
) -> None:
    """Replace every child. None is spared mutation, since drift is the way off the plateau."""
    spread, limit = breeding.mutation_size * ONE, int(breeding.weight_limit * ONE)
    recurrent_rate = breeding.mutation_rate * breeding.recurrent_mutation
    for child in range(len(children.units)):
        genes, parent = children.genes[child], select(generator, ranking)
        units = parents.units[parent]
        _copy_rows(genes, parents.genes[parent], max(units, children.units[child]))
        if uniform(generator) < breeding.crossover:
            mate = select(generator, ranking)
            shared = min(units, parents.units[mate])
            cross_over(generator, genes[:shared, : FROM_UNITS + shared], parents.genes[mate])
        # At one chance for all sizes, networks would bloat so as to shield their useful units.
        if uniform(generator) < breeding.unit_loss * units and units > MIN_UNITS:
            _remove_unit(genes, units, below(generator, units))
            units -= 1
        if uniform(generator) < breeding.unit_gain and units < breeding.max_units:
            # The new unit listens but is not yet heard, so it changes no behaviour.
            _randomise(generator, genes[units, BIAS : FROM_UNITS + units + 1])
            units += 1
        jolt(generator, genes[:units, :FROM_UNITS], breeding.mutation_rate, spread, limit)
        recurrent = genes[:units, FROM_UNITS : FROM_UNITS + units]
        jolt(generator, recurrent, recurrent_rate, spread, limit)
        # Idle links between units let the past leak into choices, which fails in unseen mazes.
        erase(generator, recurrent, breeding.pruning)
        children.units[child] = units


@subroutine
def _copy_rows(genes: NDArray[np.int16], original: NDArray[np.int16], rows: int) -> None:
    """One flat loop, which is vectorised. A loop over each row is unrolled instead."""
    for index in range(rows * genes.shape[1]):
        genes.flat[np.uint64(index)] = original.flat[np.uint64(index)]


@subroutine
def _randomise(generator: Generator, weights: NDArray[np.int16]) -> None:
    for index in range(len(weights)):
        weights[index] = below(generator, 2 * ONE + 1) - ONE


@subroutine
def _remove_unit(genes: NDArray[np.int16], units: int, lost: int) -> None:
    """The last unit takes the lost one's place, so that all others stay aligned for crossover."""
    last = units - 1
    for column in range(FROM_UNITS + units):
        genes[lost, column] = genes[last, column]
        genes[last, column] = 0
    for unit in range(last):
        genes[unit, FROM_UNITS + lost] = genes[unit, FROM_UNITS + last]
        genes[unit, FROM_UNITS + last] = 0
