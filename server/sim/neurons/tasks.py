"""The built-in sets of patterns."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Literal, NamedTuple, get_args

import numpy as np

from ..randomness import stream, uniform
from .patterns import Names, Patterns

# In the order of their truth tables, read as binary numbers over the inputs 00, 01, 10 and 11.
Function = Literal[
    "false", "and", "a_not_b", "a", "b_not_a", "b", "xor", "or",
    "nor", "xnor", "not_b", "b_implies_a", "not_a", "a_implies_b", "nand", "true",
]  # fmt: skip
FUNCTIONS: tuple[Function, ...] = get_args(Function)
Task = Literal[Function, "mammals", "letter", "shapes", "ridge", "ring", "spirals", "table"]
Coding = Literal["distributed", "local"]

GRID_SIDES = {"letter": 5, "shapes": 7}


class Row(NamedTuple):
    name: str
    inputs: Sequence[float]
    targets: Sequence[float]
    testing: bool = False


def gathered(rows: Sequence[Row], inputs: Sequence[str], targets: Sequence[str]) -> Patterns:
    names = [row.name for row in rows]
    return Patterns(
        inputs=np.array([row.inputs for row in rows], np.float64),
        targets=np.array([row.targets for row in rows], np.float64),
        testing=np.array([row.testing for row in rows]),
        names=Names(inputs=list(inputs), targets=list(targets), patterns=names * any(names)),
        scaling=np.tile([0.0, 1.0], (len(inputs) + len(targets), 1)),
    )


@cache
def built_in(task: Task, coding: Coding) -> Patterns:
    if task in FUNCTIONS:
        return _function(FUNCTIONS.index(task))
    if task == "shapes":
        return _shapes(coding)
    clouds = {"ridge": _ridge, "ring": _ring, "spirals": _spirals}
    return {"mammals": _mammals, "letter": _letter, **clouds}[task]()


def _function(number: int) -> Patterns:
    cases = zip(product((0, 1), repeat=2), f"{number:04b}", strict=True)
    return gathered([Row("", inputs, [int(out)]) for inputs, out in cases], ["A", "B"], ["out"])


def _mammals() -> Patterns:
    animals = [
        Row("dog", (1, 0, 1), [1]),
        Row("cow", (1, 0, 0), [1]),
        Row("shrimp", (0, 1, 0), [0]),
        Row("whale", (0, 0, 0), [1]),
        Row("parrot", (1, 1, 0), [0]),
        Row("eagle", (1, 1, 1), [0], testing=True),
        Row("orca", (0, 0, 1), [1], testing=True),
    ]
    return gathered(animals, ["on land", "lays eggs", "eats meat"], ["mammal"])


def _letter() -> Patterns:
    """A T in each of its nine places. Those at the sides are trained, those between are not."""
    heights, sides, side = ["top", "middle", "bottom"], ["left", "centre", "right"], 5
    rows = []
    for down, across in product(range(3), repeat=2):
        grid = np.zeros((side, side))
        grid[down, across : across + 3] = grid[down : down + 3, across + 1] = 1
        name, targets = f"{heights[down]} {sides[across]}", np.eye(3)[down].tolist()
        rows.append(Row(name, grid.ravel().tolist(), targets, testing=across == 1))
    return gathered(sorted(rows, key=lambda row: row.testing), _pixel_names(side), heights)


# A shape's name, whether it has corners, and whether it is closed. The last four are for testing.
_SHAPES = [
    ("square", 1, 1), ("triangle", 1, 1), ("circle", 0, 1), ("oval", 0, 1),
    ("angle", 1, 0), ("zed", 1, 0), ("arc", 0, 0), ("bowl", 0, 0),
    ("oblong", 1, 1), ("egg", 0, 1), ("bracket", 1, 0), ("arch", 0, 0),
]  # fmt: skip
_TRAINED_SHAPES = 8
_FIGURES = """
####### #...... ..###.. ....... #...... ####### ..###.. ....... ....... ..###.. ####### ..###..
#.....# ##..... .#...#. ..###.. #...... .....#. .#..... ....... ####### .#...#. #...... .#...#.
#.....# #.#.... #.....# .#...#. #...... ....#.. #...... #.....# #.....# .#...#. #...... #.....#
#.....# #..#... #.....# #.....# #...... ...#... #...... #.....# #.....# #.....# #...... #.....#
#.....# #...#.. #.....# .#...#. #...... ..#.... #...... #.....# #.....# #.....# #...... #.....#
#.....# #....#. .#...#. ..###.. #...... .#..... .#..... .#...#. #.....# .#...#. #...... .......
####### ####### ..###.. ....... ####### ####### ..###.. ..###.. ####### ..###.. ####### .......
"""


def _shapes(coding: Coding) -> Patterns:
    figures = zip(*(line.split() for line in _FIGURES.strip().splitlines()), strict=True)
    rows = []
    for index, ((name, *features), figure) in enumerate(zip(_SHAPES, figures, strict=True)):
        targets = np.eye(len(_SHAPES))[index].tolist() if coding == "local" else features
        pixels = [pixel == "#" for pixel in "".join(figure)]
        rows.append(Row(name, pixels, targets, testing=index >= _TRAINED_SHAPES))
    outputs = [row.name for row in rows] if coding == "local" else ["corners", "closed"]
    return gathered(rows, _pixel_names(GRID_SIDES["shapes"]), outputs)


def _pixel_names(side: int) -> list[str]:
    return [f"r{row + 1} c{column + 1}" for row, column in product(range(side), repeat=2)]


def _ring() -> Patterns:
    """A disc inside a ring, the same for every seed. Every fourth point is for testing."""
    generator, rows = stream(0, "ring"), list[Row]()
    while len(rows) < 160:
        x, y = 2 * uniform(generator) - 1, 2 * uniform(generator) - 1
        inside = len(rows) < 64
        nearest, furthest = (0.0, 0.2) if inside else (0.45, 1.0)
        if nearest <= x * x + y * y < furthest:
            rows.append(Row("", (x, y), [inside], testing=len(rows) % 4 == 3))
    return gathered(rows, ["x", "y"], ["inside"])


def _spirals() -> Patterns:
    """Two arms of a turn and a half. Every fourth pair of points is for testing."""
    rows, x, y = [], 0.0, 1.0
    for place in range(100):
        radius = 0.1 + 0.0088 * place
        for arm, sign in enumerate((-radius, radius)):
            rows.append(Row("", (sign * x, sign * y), [arm], testing=place % 4 == 2))
        # A turn by 5.45°. The system's sine and cosine differ between machines.
        x, y = (220 * x + 21 * y) / 221, (220 * y - 21 * x) / 221
    return gathered(rows, ["x", "y"], ["arm"])


def _ridge() -> Patterns:
    """Heights on a grid. Targets of 0 and 1 would put the error's minima at infinite weights."""
    heights, grid = (0.9, 0.85, 0.5, 0.15, 0.1), product(range(-2, 3), repeat=2)
    rows = [Row("", (x / 2, y / 2), [heights[abs(x + y)]]) for x, y in grid]
    return gathered(rows, ["x", "y"], ["height"])
