"""Epochs of either trainer, and the rule that ends them. A tick is one training pattern."""

from __future__ import annotations

from typing import NamedTuple

from ..compiling import kernel, subroutine
from ..randomness import Generator, below
from .evolving import Breeding, Population, breed, examine
from .learning import learn
from .network import LINEAR, SIGN, Floats, Integers, Network, copy
from .scoring import NEAR, Lesson, score

ENDINGS = (None, "target", "stalled", "diverged")
GOING, TARGET, STALLED, DIVERGED = range(len(ENDINGS))
ERROR, ACCURACY, TEST_ERROR, TEST_ACCURACY, LEARNED_AT, LOWEST_ERROR, IDLE_EPOCHS, ENDING = range(8)
NOT_YET = -1.0
LEAST_PROGRESS = 0.001


class Rules(NamedTuple):
    learning_rate: float
    shuffle: bool
    target_error: float
    patience: int
    stops: bool


class Training(NamedTuple):
    weights: Floats
    """Under evolution, those of the last generation's fittest."""
    before: Floats
    """The weights as they were one pattern ago."""
    order: Integers
    standing: Floats
    """`ERROR` to `ENDING`, as of the last epoch's end or the last edit."""
    generator: Generator


@kernel
def descend(
    network: Network, training: Training, lesson: Lesson, rules: Rules, clock: int, until: int
) -> int:
    """Learn pattern by pattern, and return the clock reached."""
    weights, order, rate = training.weights, training.order, rules.learning_rate
    place = clock % len(order)
    while clock < until and training.standing[ENDING] == GOING:
        if place == 0:
            _arrange(training, lesson, rules.shuffle)
        row = order[place]
        clock, place = clock + 1, place + 1
        if clock == until or place == len(order):
            copy(weights, training.before)
        if not learn(network, weights, lesson.inputs[row], lesson.targets[row], rate):
            copy(weights, training.before)
            review(network, training, lesson, rules, clock, False)
            training.standing[ENDING] = DIVERGED
        elif place == len(order):
            place = 0
            review(network, training, lesson, rules, clock, True)
    return clock


@kernel
def evolve(
    network: Network,
    training: Training,
    lesson: Lesson,
    rules: Rules,
    population: Population,
    breeding: Breeding,
    clock: int,
    until: int,
) -> int:
    """Show each pattern to every individual, breed once an epoch, and return the clock reached."""
    while clock < until and training.standing[ENDING] == GOING:
        place = clock % len(lesson.training)
        rows = lesson.training[place : place + until - clock]
        examine(network, population, lesson, rows)
        clock += len(rows)
        if clock % len(lesson.training) == 0:
            breed(training.generator, network, population, breeding, training.weights)
            review(network, training, lesson, rules, clock, True)
    return clock


@kernel
def review(
    network: Network,
    training: Training,
    lesson: Lesson,
    rules: Rules,
    clock: int,
    after_epoch: bool,
) -> None:
    """Bring `standing` up to date. After an edit, progress is measured afresh."""
    standing = training.standing
    error, accuracy = score(network, training.weights, lesson, lesson.training)
    standing[ERROR], standing[ACCURACY] = error, accuracy
    tested = score(network, training.weights, lesson, lesson.testing)
    standing[TEST_ERROR], standing[TEST_ACCURACY] = tested
    standing[IDLE_EPOCHS] += 1
    if not after_epoch or error < standing[LOWEST_ERROR] * (1.0 - LEAST_PROGRESS):
        standing[LOWEST_ERROR], standing[IDLE_EPOCHS] = error, 0
    standing[ENDING] = GOING
    learned = accuracy == 1.0 and error <= _tolerance(network, lesson, rules)
    if learned and standing[LEARNED_AT] == NOT_YET:
        standing[LEARNED_AT] = clock // len(lesson.training)
    if rules.stops and learned:
        standing[ENDING] = TARGET
    elif rules.stops and standing[IDLE_EPOCHS] >= rules.patience:
        standing[ENDING] = STALLED


@subroutine
def _tolerance(network: Network, lesson: Lesson, rules: Rules) -> float:
    """A weighted sum seldom hits two values exactly, so it need only beat answering halfway."""
    output = network.activations[len(network.sizes) - 1]
    if lesson.marking == NEAR or output not in (SIGN, LINEAR):
        return rules.target_error
    return 1.0 if output == SIGN else 0.25


@subroutine
def _arrange(training: Training, lesson: Lesson, shuffle: bool) -> None:
    order = training.order
    for place in range(len(order)):
        other = below(training.generator, place + 1) if shuffle else place
        order[place] = order[other]
        order[other] = lesson.training[place]
