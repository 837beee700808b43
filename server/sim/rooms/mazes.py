"""The 48 triple-T mazes, and the trials that are run in them.

A room is known by its colour. What lies behind a door is a *result*: another room's colour, or
one of the four exits.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations, permutations, product
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

COLOURS = ("red", "white", "blue")
DOORS = ("left", "right")
Kind = Literal["reward", "punishment", "intro"]
KINDS: tuple[Kind, ...] = get_args(Kind)
EXITS = ("big reward", "small reward", "small punishment", "big punishment")

LEFT, RIGHT, STAY = range(3)
REWARD, PUNISHMENT, INTRO = range(3)
BIG_REWARD, SMALL_REWARD, SMALL_PUNISHMENT, BIG_PUNISHMENT, TIME_OUT = range(3, 8)
FIRST_EXIT = BIG_REWARD
RESULTS = len(COLOURS) + len(EXITS)
BEST_EXITS = (BIG_REWARD, SMALL_PUNISHMENT, BIG_REWARD)
"""The best outcome within reach, by kind of starting room."""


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
MAZES_PER_HALF = len(MAZES) // 2
RESULT_TABLES = np.array([maze.results() for maze in MAZES])
"""By maze, room and door."""


def _maze_sets(table: NDArray[np.integer], values: int) -> NDArray[np.int64]:
    """For each cell of a maze's table and each value, the mazes that have it: a bit each."""
    matches = np.moveaxis(table, 0, -1)[..., None, :] == np.arange(values)[:, None]
    sets = (matches.astype(np.int64) << np.arange(len(MAZES))).sum(axis=-1)
    return np.ascontiguousarray(sets)


_KINDS_BY_COLOUR = np.argsort([maze.colours for maze in MAZES])
_DOORS_BY_KIND = np.array([maze.correct_doors for maze in MAZES])

MAZES_WITH_RESULT = _maze_sets(RESULT_TABLES, RESULTS)
"""By room, door and result."""
MAZES_WITH_KIND = _maze_sets(_KINDS_BY_COLOUR, len(KINDS))
"""By room and kind."""
MAZES_WITH_CORRECT = _maze_sets(np.take_along_axis(_DOORS_BY_KIND, _KINDS_BY_COLOUR, 1), STAY + 1)
"""By room and action. Staying is correct in none."""

Trials = NDArray[np.int64]
"""For each room, the mazes in which a trial starts there."""


def trials(mazes: Iterable[int], kinds: Iterable[int] = range(3)) -> Trials:
    """A trial in each of these mazes from each of these kinds of room."""
    starts = [0] * len(COLOURS)
    for maze, kind in product(mazes, kinds):
        starts[MAZES[maze].colours[kind]] |= 1 << maze
    return np.array(starts, np.int64)


TRAINING = trials(range(MAZES_PER_HALF))
UNSEEN = trials(range(MAZES_PER_HALF, len(MAZES)))
