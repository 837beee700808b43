"""The grid, and what grows and rots on it."""

from __future__ import annotations

import numpy as np

from ..compiling import subroutine
from ..randomness import Generator, below, uniform
from .meadow import BARE, COVER, GRASS, NOBODY, REMAINS, TREE, WALL, Meadow, Record

CROWDED = 4
"""Grass does not spread to a cell with so many tufts around it."""
_AROUND_X = (-1, 0, 1, -1, 1, -1, 0, 1)
_AROUND_Y = (-1, -1, -1, 0, 0, 1, 1, 1)


@subroutine
def step_towards(direction: int, stride: int) -> int:
    """How a cell's index changes: -stride, 1, -1, stride for north, east, west, south."""
    high, low = direction >> 1, direction & 1
    return (high + low - 1) * stride + low - high


@subroutine
def occurrences(generator: Generator, expected: float) -> int:
    """`expected`, rounded up or down at random so that the mean is right."""
    return int(expected + uniform(generator))


@subroutine
def random_cell(generator: Generator, rules: Record) -> int:
    row = below(generator, rules.size) + WALL
    cell: int = row * rules.stride + below(generator, rules.size) + WALL
    return cell


@subroutine
def is_open(content: int) -> bool:
    """Whether a cell has no creature, and nothing taller than grass."""
    return (content == BARE) | (content == GRASS)


@subroutine
def open_neighbour(meadow: Meadow, cell: int) -> int:
    """An open cell next to this one, or NOBODY."""
    first = below(meadow.generator, 4)
    for turn in range(4):
        neighbour = cell + step_towards((first + turn) & 3, meadow.rules[0].stride)
        if is_open(meadow.cells[neighbour]):
            return neighbour
    return NOBODY


@subroutine
def clear(meadow: Meadow, cell: int) -> None:
    """Bare the ground of a cell."""
    cover = meadow.cells[cell] & COVER
    if cover != BARE:
        meadow.patch_counts[cover] -= 1
        last = meadow.patches[cover, meadow.patch_counts[cover]]
        place = meadow.patch_places[cell]
        meadow.patches[cover, place] = last
        meadow.patch_places[last] = place
        meadow.cells[cell] -= cover


@subroutine
def cover_with(meadow: Meadow, cell: int, cover: int) -> None:
    clear(meadow, cell)
    place = meadow.patch_counts[cover]
    meadow.patch_counts[cover] += 1
    meadow.patches[cover, place] = cell
    meadow.patch_places[cell] = place
    meadow.cells[cell] += cover


@subroutine
def leave_remains(meadow: Meadow, cell: int, starved: bool) -> None:
    """A body in a living tree is out of everyone's reach, and leaves nothing."""
    meat = meadow.rules[0].remains_energy * (0.25 if starved else 1.0)
    if meadow.cells[cell] != TREE and meat > 0.0:
        cover_with(meadow, cell, REMAINS)
        meadow.meat[cell] = meat


@subroutine
def take_meat(meadow: Meadow, cell: int, wanted: float) -> float:
    taken: float = min(wanted, meadow.meat[cell])
    meadow.meat[cell] -= taken
    if meadow.meat[cell] <= 0.0:
        clear(meadow, cell)
    return taken


@subroutine
def decay_remains(meadow: Meadow) -> None:
    # Backwards, because clearing a cell moves the last of the list into its place.
    for place in range(meadow.patch_counts[REMAINS] - 1, -1, -1):
        take_meat(meadow, meadow.patches[REMAINS, place], meadow.rules[0].remains_decay)


@subroutine
def grow_grass(meadow: Meadow) -> None:
    rules, generator, cells = meadow.rules[0], meadow.generator, meadow.cells
    tufts, stride = meadow.patch_counts[GRASS], rules.stride
    spreading = occurrences(generator, rules.grass_spread * tufts)
    landing = occurrences(generator, rules.grass_sprouting) + max(rules.grass_floor - tufts, 0)
    for seed in range(spreading + landing):
        if seed < spreading:
            draw = below(generator, tufts * 8)
            cell = meadow.patches[GRASS, draw >> 3] + _around(draw & 7, stride)
        else:
            cell = random_cell(generator, rules)
        crowd = 0
        for side in range(8):
            crowd += cells[np.uint32(cell + _around(side, stride))] & COVER == GRASS
        if (cells[cell] == BARE) & (crowd < CROWDED):
            cover_with(meadow, cell, GRASS)


@subroutine
def _around(side: int, stride: int) -> int:
    return _AROUND_Y[side] * stride + _AROUND_X[side]


@subroutine
def sprout_trees(meadow: Meadow) -> None:
    rules = meadow.rules[0]
    for _ in range(occurrences(meadow.generator, rules.trees / rules.tree_life)):
        cell = random_cell(meadow.generator, rules)
        if is_open(meadow.cells[cell]):
            cover_with(meadow, cell, TREE)
