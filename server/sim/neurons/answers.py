"""A network's answers to any number of patterns, summed up for a page."""

from __future__ import annotations

import numpy as np

from .network import Floats, Integers
from .payloads import Answers
from .scoring import HIGHEST, NEAR, Lesson

MOST_PAIRS = 300


def summarised(lesson: Lesson, outputs: Floats) -> Answers:
    """For amounts, (target, output) pairs from an even sample; for classes, counts."""
    summarise = _pairs if lesson.marking == NEAR else _counts
    training, testing = (
        summarise(lesson, outputs, rows) for rows in (lesson.training, lesson.testing)
    )
    return Answers(training=training, testing=testing)


def evenly(rows: Integers, most: int) -> Integers:
    count = min(most, len(rows))
    return rows[np.arange(count) * len(rows) // max(count, 1)]


def _pairs(lesson: Lesson, outputs: Floats, rows: Integers) -> Floats:
    rows = evenly(rows, max(MOST_PAIRS // outputs.shape[1], 1))
    return np.stack([lesson.targets[rows], outputs[rows]], axis=-1)


def _counts(lesson: Lesson, outputs: Floats, rows: Integers) -> Integers:
    """[wanted, given]. Without classes that exclude each other, each output's no and yes count."""
    targets, outputs = lesson.targets[rows], outputs[rows]
    if lesson.marking == HIGHEST:
        classes, wanted = targets.shape[1], targets.argmax(axis=1)
        # A tie is wrong, so it goes to a rival.
        rivals = np.where(targets == 1, -np.inf, outputs)
        given = np.where(outputs[targets == 1] > rivals.max(axis=1), wanted, rivals.argmax(axis=1))
    else:
        classes, wanted = 2, targets.astype(np.int64)
        given = np.where(outputs == 0.5, 1 - wanted, outputs > 0.5)
    cells = (wanted * classes + given).ravel()
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)
