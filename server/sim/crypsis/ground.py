"""The ground: a grid of cells, each of one of five kinds. A kind is a colour from 0 to 1."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from ..randomness import Generator
from .draws import uniforms

WIDTH, HEIGHT = 120, 60
Kind = Literal["slate", "moss", "heath", "clay", "sand"]
KINDS: tuple[Kind, ...] = get_args(Kind)
COLOURS = np.array([0.1, 0.3, 0.5, 0.7, 0.9], np.float32)
# Half of the gap between kinds, so that every colour matches one kind.
MATCHING_CONTRAST = np.float32(0.1)

Ground = NDArray[np.uint8]

_ROWS, _COLUMNS = np.ogrid[:HEIGHT, :WIDTH]


def patchwork(generator: Generator, kinds: int, patch_size: int) -> Ground:
    """Winding patches, with about the same area for each of `kinds` kinds."""
    chosen = np.array([[2], [1, 3], [0, 2, 4], [0, 1, 3, 4], [0, 1, 2, 3, 4]][kinds - 1], np.uint8)
    claims = np.array([_hills(generator, patch_size) for _ in chosen])
    for _ in range(40):
        shares = np.bincount(claims.argmax(axis=0).ravel(), minlength=kinds) / (WIDTH * HEIGHT)
        claims -= 0.25 * shares[:, None, None]
    ground: Ground = chosen[claims.argmax(axis=0)]
    return ground


def _hills(generator: Generator, size: float) -> NDArray[np.float64]:
    return _noise(generator, size) + 0.2 * _noise(generator, size / 2.7)


def _noise(generator: Generator, size: float) -> NDArray[np.float64]:
    """Random heights `size` cells apart, joined smoothly."""
    heights = uniforms(generator, int(HEIGHT / size) + 3, int(WIDTH / size) + 3)
    for length in (WIDTH, HEIGHT):
        part, whole = np.modf(np.arange(length) / size + uniforms(generator, 1))
        eased, knot = part * part * (3 - 2 * part), whole.astype(int)
        heights = (heights[:, knot] * (1 - eased) + heights[:, knot + 1] * eased).T
    return heights


def paint(ground: Ground, kind: int, radius: int, path: Sequence[tuple[int, int]]) -> None:
    """Give this kind to every cell within `radius` of the line through the (x, y) of `path`."""
    for (x, y), (next_x, next_y) in pairwise([path[0], *path]):
        across, down = _COLUMNS - x, _ROWS - y
        run, rise = next_x - x, next_y - y
        along = np.clip((across * run + down * rise) / max(run * run + rise * rise, 1), 0, 1)
        off_x, off_y = across - along * run, down - along * rise
        ground[off_x * off_x + off_y * off_y <= radius * radius] = kind


def cover(ground: Ground) -> NDArray[np.int64]:
    """How many cells each kind has."""
    return np.bincount(ground.ravel(), minlength=len(KINDS))


def any_cells(generator: Generator, count: int) -> NDArray[np.int64]:
    return (uniforms(generator, count) * WIDTH * HEIGHT).astype(np.int64)


def likest_cells(
    generator: Generator, ground: Ground, colours: NDArray[np.float32]
) -> NDArray[np.int64]:
    """For each colour, a random cell of the kind that is most like it, among those present."""
    areas, cells_by_kind = cover(ground), np.argsort(ground.ravel(), kind="stable")
    kinds = np.where(areas > 0, abs(colours[:, None] - COLOURS), np.inf).argmin(axis=1)
    offsets = (uniforms(generator, len(colours)) * areas[kinds]).astype(np.int64)
    cells: NDArray[np.int64] = cells_by_kind[(areas.cumsum() - areas)[kinds] + offsets]
    return cells
