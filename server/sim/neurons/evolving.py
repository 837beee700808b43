"""The genetic algorithm as a trainer. It gets one score a network, and never a slope."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..compiling import kernel
from ..genetics import cross_over, mutate, rank, select
from ..randomness import Generator, uniform
from .network import MAX_WEIGHT, Floats, Integers, Network, copy, forward, layer_span
from .scoring import Lesson, squared_error


class Breeding(NamedTuple):
    crossover: float
    mutation_rate: float
    mutation_size: float


class Population(NamedTuple):
    genomes: Floats
    fitness: Floats
    """Minus the error, summed over the patterns of this epoch so far."""
    ranking: Integers
    nursery: Floats

    @classmethod
    def of(cls, genomes: Floats, parents: float) -> Population:
        ranking = np.zeros(max(1, round(parents * len(genomes))), np.int64)
        return cls(genomes, np.zeros(len(genomes)), ranking, np.empty_like(genomes))


@kernel
def examine(network: Network, population: Population, lesson: Lesson, rows: Integers) -> None:
    for individual in range(len(population.genomes)):
        for place in range(len(rows)):
            forward(network, population.genomes[individual], lesson.inputs[rows[place]])
            population.fitness[individual] -= squared_error(network, lesson.targets[rows[place]])


@kernel
def breed(
    generator: Generator,
    network: Network,
    population: Population,
    breeding: Breeding,
    champion: Floats,
) -> None:
    """Copy the fittest to `champion`, and replace everyone else with a child of the fit."""
    genomes, fitness, ranking, nursery = population
    rank(fitness, fitness, ranking)
    copy(genomes[ranking[0]], champion)
    for child in range(len(genomes) - 1):
        copy(genomes[select(generator, ranking)], nursery[child])
        crossing = uniform(generator) < breeding.crossover
        mate = genomes[select(generator, ranking)]
        for layer in range(1, len(network.sizes)):
            span, shape = layer_span(network, layer), (network.sizes[layer], -1)
            genes = nursery[child][span].reshape(shape)
            if crossing:
                cross_over(generator, genes, mate[span].reshape(shape))
            chance, spread = breeding.mutation_rate, breeding.mutation_size
            mutate(generator, genes, chance, spread, MAX_WEIGHT, False)
    # In last place the champion loses ties, which lets threshold units drift over their plateaus.
    copy(champion, nursery[len(genomes) - 1])
    for individual in range(len(genomes)):
        copy(nursery[individual], genomes[individual])
        fitness[individual] = 0.0
