"""What is measured in each generation."""

from __future__ import annotations

from .genome import Population
from .mazes import DOORS, KINDS, MAZES_PER_HALF
from .scoring import Scores

SOLVED = 0.95
IMAGINING = 0.75
"""In the intro room, halfway to perfection from 50%, which none can beat without imagining."""

_TRIALS = len(KINDS) * MAZES_PER_HALF
_GROUPS = {
    "population": "the whole population",
    "best": "the best agent",
    "unseen": "the best agent in the unseen mazes",
}

METRIC_HELP = {
    **{
        f"{group}_{kind}": f"Share of correct first doors from the {kind} room, for {who}."
        for group, who in _GROUPS.items()
        for kind in KINDS
    },
    "best_outcomes": "Share of the best agent's trials that end in the best outcome within reach.",
    "unseen_outcomes": "The same share in the unseen mazes; 1 is a perfect agent.",
    "fitness": "Mean fitness: the points that an agent collects in its 72 trials.",
    "best_fitness": "The best agent's fitness.",
    "units": "Mean number of units in a directive network.",
    "best_units": "Number of units in the best agent's network.",
    "target_at": "The first generation at which the population was 95% correct in every room.",
    **{
        f"{kind}_{door}": f"Of the times that the {door} door was the first taken from the {kind} "
        "room, the share that was correct; 0.5 if it was never taken."
        for kind in KINDS
        for door in DOORS
    },
}


def measure(
    population: Population, scores: Scores, best: int, unseen: Scores, target_at: float
) -> dict[str, float]:
    """Called for every generation, so it works on lists: NumPy is slow with single numbers."""
    units, fitness = population.units.tolist(), scores.fitness.tolist()
    everyone, size = scores.choices.sum(axis=0).tolist(), len(units)
    values = [
        *_accuracies(everyone, size),
        *_accuracies(scores.choices[best].tolist(), 1),
        *_accuracies(unseen.choices[0].tolist(), 1),
        scores.best_exits.item(best) / _TRIALS,
        unseen.best_exits.item(0) / _TRIALS,
        sum(fitness) / size,
        float(fitness[best]),
        sum(units) / size,
        float(units[best]),
        float(target_at),
    ]
    for left, right, _ in everyone:
        values += _share_correct(*left), _share_correct(*right)
    return dict(zip(METRIC_HELP, values, strict=True))


def _accuracies(choices: list[list[list[int]]], agents: int) -> list[float]:
    return [(left[1] + right[1]) / (agents * MAZES_PER_HALF) for left, right, _ in choices]


def _share_correct(wrong: int, correct: int) -> float:
    return correct / (wrong + correct) if wrong + correct else 0.5
