"""The trials that every agent sits, and their marks."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel, subroutine
from . import lanes
from .exploring import FIRST_ROOM, SECOND_ROOM, Tree, explore
from .genome import Population
from .mazes import (
    BIG_REWARD,
    FIRST_EXIT,
    MAZES_WITH_CORRECT,
    MAZES_WITH_KIND,
    MAZES_WITH_RESULT,
    RESULTS,
    SMALL_PUNISHMENT,
    STAY,
    TIME_OUT,
    Trials,
)
from .mind import embody


class Rules(NamedTuple):
    lobectomy: bool
    patience: int
    lingering_cue: bool
    pay: NDArray[np.int64]
    """By the result that ends a trial."""


class Scores(NamedTuple):
    """A row for each agent, summed over its trials."""

    fitness: NDArray[np.int64]
    ticks: NDArray[np.int64]
    best_exits: NDArray[np.int64]
    """Trials that ended in the best outcome within reach."""
    choices: NDArray[np.int64]
    """Trials by kind of starting room, first door taken (or STAY), and whether it was correct."""

    @classmethod
    def empty(cls, size: int) -> Scores:
        fitness, ticks, best_exits = np.zeros((3, size), np.int64)
        return cls(fitness, ticks, best_exits, np.zeros((size, 3, 3, 2), np.int64))


def marks(population: Population, trials: Trials, rules: Rules) -> Scores:
    """`score`, with space of its own."""
    scores = Scores.empty(len(population.units))
    score(population, trials, rules, Tree.empty(rules.patience), scores)
    return scores


@kernel
def score(population: Population, trials: Trials, rules: Rules, tree: Tree, scores: Scores) -> None:
    for agent in range(len(population.units)):
        embody(tree.wiring, population.genes[agent], population.units[agent], rules.lobectomy)
        scores.ticks[agent] = explore(
            tree, population.units[agent], trials, rules.patience, rules.lingering_cue
        )
        first, second = tree.departures[FIRST_ROOM], tree.departures[SECOND_ROOM]
        scores.fitness[agent] = _pay(first, rules.pay) + _pay(second, rules.pay)
        # The small punishment is the best within reach only for those who start beside it.
        scores.best_exits[agent] = (
            _reached(first, BIG_REWARD)
            + _reached(second, BIG_REWARD)
            + _reached(first, SMALL_PUNISHMENT)
        )
        _count_choices(first, scores.choices[agent])


@subroutine
def _pay(departures: NDArray[np.int64], pay: NDArray[np.int64]) -> int:
    total = 0
    for room in range(3):
        total += pay[TIME_OUT] * lanes.count(departures[room, STAY])
    for result in range(FIRST_EXIT, RESULTS):
        total += pay[result] * _reached(departures, result)
    return total


@subroutine
def _reached(departures: NDArray[np.int64], result: int) -> int:
    total = 0
    for room in range(3):
        for door in range(2):
            total += lanes.count(departures[room, door] & MAZES_WITH_RESULT[room, door, result])
    return total


@subroutine
def _count_choices(departures: NDArray[np.int64], choices: NDArray[np.int64]) -> None:
    for kind in range(3):
        for door in range(STAY + 1):
            taken = correct = 0
            for room in range(3):
                mazes = departures[room, door] & MAZES_WITH_KIND[room, kind]
                taken += lanes.count(mazes)
                correct += lanes.count(mazes & MAZES_WITH_CORRECT[room, door])
            choices[kind, door, 0], choices[kind, door, 1] = taken - correct, correct
