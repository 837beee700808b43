"""The 48 triple-T mazes, and the trials that are run in them.

A room is known by its colour. What lies behind a door is a *result*: another room's colour, or
one of the four exits.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

COLOURS = ("red", "white", "blue")
DOORS = ("left", "right")
KINDS = ("reward", "punishment", "intro")
EXITS = ("big reward", "small reward", "small punishment", "big punishment")

LEFT, RIGHT, STAY = range(3)
REWARD, PUNISHMENT, INTRO = range(3)
BIG_REWARD, SMALL_REWARD, SMALL_PUNISHMENT, BIG_PUNISHMENT, TIME_OUT = range(3, 8)
FIRST_EXIT = BIG_REWARD
RESULTS = len(COLOURS) + len(EXITS)


class Maze(NamedTuple):
    colours: tuple[int, ...]
    """The colour of each kind of room."""
    correct_doors: tuple[int, ...]
    """In each kind of room, the door to the big reward, small punishment or reward room."""

    @property
    def unseen(self) -> bool:
        """Splitting by parity leaves no colour or side that is right more often than another."""
        swaps = sum(first > second for first, second in combinations(self.colours, 2))
        return (swaps + sum(self.correct_doors)) % 2 == 1

    def results(self) -> NDArray[np.uint8]:
        """What lies behind each door of each colour of room: the memory's six triplets."""
        better_and_worse = (
            (BIG_REWARD, SMALL_REWARD),
            (SMALL_PUNISHMENT, BIG_PUNISHMENT),
            (self.colours[REWARD], self.colours[PUNISHMENT]),
        )
        table = np.empty((len(COLOURS), len(DOORS)), np.uint8)
        for colour, door, pair in zip(*self, better_and_worse, strict=True):
            table[colour, door], table[colour, 1 - door] = pair
        return table


MAZES = sorted(
    (Maze(*layout) for layout in product(permutations(range(3)), product((LEFT, RIGHT), repeat=3))),
    key=lambda maze: maze.unseen,
)
"""The 24 mazes for training, then the 24 unseen ones."""


class Trials(NamedTuple):
    """A row for each trial."""

    results: NDArray[np.uint8]
    start: NDArray[np.uint8]
    kind: NDArray[np.uint8]
    correct_door: NDArray[np.uint8]
    best_exit: NDArray[np.uint8]


def trials(mazes: Iterable[Maze], kinds: Iterable[int] = range(3)) -> Trials:
    """A trial in each of these mazes from each of these kinds of room."""
    rows = [
        (
            maze.results(),
            maze.colours[kind],
            kind,
            maze.correct_doors[kind],
            SMALL_PUNISHMENT if kind == PUNISHMENT else BIG_REWARD,
        )
        for maze, kind in product(mazes, kinds)
    ]
    return Trials(*(np.array(column, np.uint8) for column in zip(*rows, strict=True)))


MAZES_PER_HALF = len(MAZES) // 2
TRAINING = trials(MAZES[:MAZES_PER_HALF])
UNSEEN = trials(MAZES[MAZES_PER_HALF:])
