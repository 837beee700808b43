"""The trials that every agent sits, and their marks."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel, subroutine
from .genome import Population
from .mazes import FIRST_EXIT, STAY, TIME_OUT, Trials
from .mind import BLANK, Mind, embody, think


class Rules(NamedTuple):
    lobectomy: bool
    patience: int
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


@kernel
def score(population: Population, trials: Trials, rules: Rules, mind: Mind, scores: Scores) -> None:
    for agent in range(len(population.units)):
        embody(mind, population.genes[agent], population.units[agent], rules.lobectomy)
        choices = scores.choices[agent]
        choices.fill(0)
        fitness = ticks = best_exits = 0
        for trial in range(len(trials.start)):
            first_door, ending, duration = _run_trial(
                mind, trials.results[trial], trials.start[trial], rules.patience
            )
            fitness += rules.pay[ending]
            ticks += duration
            best_exits += ending == trials.best_exit[trial]
            correct = np.uint8(first_door == trials.correct_door[trial])
            choices[trials.kind[trial], first_door, correct] += 1
        scores.fitness[agent] = fitness
        scores.ticks[agent] = ticks
        scores.best_exits[agent] = best_exits


@subroutine
def _run_trial(
    mind: Mind, results: NDArray[np.uint8], room: int, patience: int
) -> tuple[int, int, int]:
    """The first door taken, the result that ended the trial, and the ticks that it took."""
    state: int = np.uint16(BLANK)  # type: ignore[assignment]
    first_door, ticks, deadline = STAY, 0, patience
    while ticks < deadline:
        state = think(mind, state, room, results)
        mind.trail[ticks, 0], mind.trail[ticks, 1] = room, state
        ticks += 1
        door = mind.action[state]
        if door != STAY:
            first_door = door if first_door == STAY else first_door
            room = results[room, door]
            if room >= FIRST_EXIT:
                return first_door, int(room), ticks
            deadline = ticks + patience
    return first_door, TIME_OUT, ticks
