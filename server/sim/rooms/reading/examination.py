"""An agent's marks in all 48 mazes, and what its units and its links to the memory are worth."""

from __future__ import annotations

import numpy as np

from ..genome import Population
from ..mazes import KINDS, MAZES, STAY, TRAINING, UNSEEN
from ..payloads import Weakening
from ..scoring import Rules, marks
from .agent import Subject, weaken
from .stories import EVERY_TRIAL


def examine(subject: Subject) -> dict[str, float]:
    """Shares of correct first doors, by starting room, and of trials with the best outcome."""
    correct = {kind: shares[0] for kind, shares in _correct(*subject).items()}
    return {**correct, "outcomes": _best_outcomes(*subject)[0] / len(EVERY_TRIAL)}


def stuck(subject: Subject) -> int:
    """The trials in which it never leaves its first room."""
    halves = [marks(subject.body, half, subject.rules) for half in (TRAINING, UNSEEN)]
    return sum(int(half.choices[0, :, STAY].sum()) for half in halves)


def losses(subject: Subject) -> list[int]:
    """For each unit, how many fewer trials end in the best outcome once it is silenced too."""
    body, units = subject.body, int(subject.body.units[0])
    copies = _copies(body, units)
    copies.genes[range(units), range(units)] = 0
    before, after = (_best_outcomes(each, subject.rules) for each in (body, copies))
    return [before[0] - count for count in after]


def weakening_curves(subject: Subject) -> Weakening:
    """Its marks with the links to the memory weakened by each whole percentage."""
    shares = (np.arange(101) / 100).tolist()
    copies = _copies(subject.body, len(shares))
    weaken(copies, shares)
    return Weakening(weakened=shares, correct=_correct(copies, subject.rules))


def _copies(body: Population, count: int) -> Population:
    return Population(body.units.repeat(count), body.genes.repeat(count, axis=0))


def _correct(agents: Population, rules: Rules) -> dict[str, list[float]]:
    training, unseen = (marks(agents, half, rules).choices for half in (TRAINING, UNSEEN))
    shares = (training + unseen)[..., 1].sum(axis=2) / len(MAZES)
    return dict(zip(KINDS, shares.T.tolist(), strict=True))


def _best_outcomes(agents: Population, rules: Rules) -> list[int]:
    training, unseen = (marks(agents, half, rules).best_exits for half in (TRAINING, UNSEEN))
    counts: list[int] = (training + unseen).tolist()
    return counts
