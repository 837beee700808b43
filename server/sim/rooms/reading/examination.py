"""An agent's marks in all 48 mazes, and what each of its units is worth."""

from __future__ import annotations

import numpy as np

from ..genome import Population
from ..mazes import KINDS, MAZES, STAY, TRAINING, UNSEEN
from ..scoring import Rules, marks
from .agent import Subject
from .stories import EVERY_TRIAL


def examine(subject: Subject) -> dict[str, float]:
    """Shares of correct first doors, by starting room, and of trials with the best outcome."""
    halves = [marks(subject.body, half, subject.rules) for half in (TRAINING, UNSEEN)]
    correct = sum(half.choices[0, :, :, 1].sum(axis=1) for half in halves) / len(MAZES)
    outcomes = sum(int(half.best_exits[0]) for half in halves) / len(EVERY_TRIAL)
    return {**dict(zip(KINDS, np.asarray(correct).tolist(), strict=True)), "outcomes": outcomes}


def stuck(subject: Subject) -> int:
    """The trials in which it never leaves its first room."""
    halves = [marks(subject.body, half, subject.rules) for half in (TRAINING, UNSEEN)]
    return sum(int(half.choices[0, :, STAY].sum()) for half in halves)


def losses(subject: Subject) -> list[int]:
    """For each unit, how many fewer trials end in the best outcome once it is silenced too."""
    body, units = subject.body, int(subject.body.units[0])
    copies = Population(body.units.repeat(units), body.genes.repeat(units, axis=0))
    copies.genes[range(units), range(units)] = 0
    before, after = (_best_outcomes(each, subject.rules) for each in (body, copies))
    return [before[0] - count for count in after]


def _best_outcomes(agents: Population, rules: Rules) -> list[int]:
    training, unseen = (marks(agents, half, rules).best_exits for half in (TRAINING, UNSEEN))
    counts: list[int] = (training + unseen).tolist()
    return counts
