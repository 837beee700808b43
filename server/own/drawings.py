"""What a user's `draw` returns: grids, points, lines and bars."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..sim.errors import InputError, quoted
from ..sim.model import Payload
from .shading import Names, Range, as_range, colours_for, shading

# More than these are refused.
MOST_DRAWINGS = 6
MOST_SERIES = 100
MOST_BARS = 1_000
# More than these are thinned evenly, and the page says so.
LONGEST_GRID_SIDE = 512
MOST_POINTS = 10_000
MOST_LINE_POINTS = 2_000


@dataclass(frozen=True)
class Drawing:
    payload: Payload


def grid(
    values: Any,
    *,
    title: str = "",
    labels: Names = None,
    colours: Names = None,
    range: Range = None,
    x_title: str = "",
    y_title: str = "",
) -> Drawing:
    """Cells, with row 0 at the top. One long row is wrapped, and rows x columns x 3 is RGB.

    Booleans, words and small whole numbers are kinds, which `labels` names. Other numbers lie on a
    scale over `range`. NaN is left blank.
    """
    cells = np.atleast_1d(_array(values, "A grid", words=True))
    is_picture = cells.ndim == 3 and cells.shape[2] in (3, 4)
    if cells.ndim > 2 and not is_picture:
        raise InputError(f"A grid has rows and columns, and perhaps RGB (got shape {cells.shape})")
    most = LONGEST_GRID_SIDE**2 if cells.ndim == 1 else LONGEST_GRID_SIDE
    shown = cells[tuple(_thinning(length, most) for length in cells.shape[:2])]
    columns = math.ceil(math.sqrt(len(shown))) if cells.ndim == 1 else shown.shape[1]
    if is_picture:
        is_bytes = shown.dtype.kind in "iu" or (shown > 1.5).any()
        channels = np.nan_to_num(shown[..., :3] * (1.0 if is_bytes else 255.0)).clip(0, 255)
        shades: Payload = {"rgb": channels.round().astype("u1")}
    else:
        shades = shading(shown, labels, colours, range)
    note = _note(shown.size, cells.size, "values")
    return _drawing("grid", title, x_title, y_title, note, columns=columns, **shades)


def points(
    x: Any,
    y: Any = None,
    *,
    title: str = "",
    values: Any = None,
    size: Any = 1,
    labels: Names = None,
    colours: Names = None,
    range: Range = None,
    x_range: Range = None,
    y_range: Range = None,
    x_title: str = "",
    y_title: str = "",
) -> Drawing:
    """Dots at `x` and `y`, at the rows of an N x 2 array, or in groups: {"name": (x, y)}.

    `values` colours them as it would a grid's cells. `size` scales them, all alike or one by one.
    """
    if isinstance(x, Mapping):
        groups = [_places(*g) if isinstance(g, tuple) else _places(g) for g in x.values()]
        places = np.concatenate([np.empty((0, 2)), *groups])
        values = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        labels = [str(name) for name in x]
    else:
        places = _places(x, y)
    kept = _thinning(len(places), MOST_POINTS)

    def each(given: NDArray[Any], name: str) -> NDArray[Any]:
        if given.size not in (1, len(places)):
            raise InputError(f"There are {len(places):,} points, but {given.size:,} {name}")
        return np.broadcast_to(given.ravel(), len(places))[kept]

    kinds = each(_array(0 if values is None else values, "values", words=True), "values")
    return _drawing(
        "points",
        title,
        x_title,
        y_title,
        _note(len(kinds), len(places), "points"),
        x=places[kept, 0],
        y=places[kept, 1],
        sizes=each(_array(size, "size"), "sizes").astype("f4"),
        xRange=as_range(x_range),
        yRange=as_range(y_range),
        hasKey=values is not None,
        **shading(kinds, labels, colours, range),
    )


def lines(
    series: Any,
    *,
    x: Any = None,
    title: str = "",
    labels: Names = None,
    colours: Names = None,
    range: Range = None,
    x_title: str = "",
    y_title: str = "",
) -> Drawing:
    """Curves over `x`, or over 0, 1, 2…: {"name": values}, one array, or an array's columns."""
    named = _series(series, labels)
    length = max(map(len, named.values()), default=0)
    across = np.arange(length) if x is None else _array(x, "x").ravel()
    if len(across) != length:
        raise InputError(f"The lines have {length:,} values, but x has {len(across):,}")
    kept = _thinning(length, MOST_LINE_POINTS)
    return _drawing(
        "lines",
        title,
        x_title,
        y_title,
        _note(len(across[kept]), length, "values"),
        x=across[kept].astype(float),
        series=_coloured({name: values[kept] for name, values in named.items()}, colours),
        yRange=as_range(range),
    )


def bars(
    heights: Any,
    *,
    title: str = "",
    labels: Any = None,
    colours: Names = None,
    range: Range = None,
    x_title: str = "",
    y_title: str = "",
) -> Drawing:
    """{"name": number}, or an array with `labels` under it. {"name": array} stands in groups."""
    if _is_named(heights) and all(np.ndim(height) == 0 for _, height in heights.items()):
        labels, heights = list(heights.keys()), [height for _, height in heights.items()]
    named = _series(heights, None)
    length = max(map(len, named.values()), default=0)
    if length * len(named) > MOST_BARS:
        raise InputError(f"At most {MOST_BARS:,} bars fit (got {length * len(named):,}); use lines")
    given = np.arange(length) if labels is None else labels
    names = [f"{name:.4g}" if isinstance(name, float) else str(name) for name in given]
    if len(names) != length:
        raise InputError(f"There are {length:,} bars, but {len(names):,} labels")
    is_one_by_one = len(named) == 1 and not isinstance(colours, str | None)
    return _drawing(
        "bars",
        title,
        x_title,
        y_title,
        "",
        labels=names,
        series=_coloured(named, colours),
        colours=colours_for(names, colours) if is_one_by_one else [],
        yRange=as_range(range),
    )


def payloads_of(drawn: object) -> list[Payload]:
    listed: Any = drawn if isinstance(drawn, list | tuple) else [drawn]
    drawings = [each for each in listed if each is not None]
    for each in drawings:
        if not isinstance(each, Drawing):
            raise InputError(
                "draw() should return forethought.grid(…), points(…), lines(…) or bars(…), or a"
                f" list of them (got {type(each).__name__})"
            )
    if len(drawings) > MOST_DRAWINGS:
        raise InputError(f"draw() may return {MOST_DRAWINGS} drawings (got {len(drawings)})")
    return [each.payload for each in drawings]


def _drawing(kind: str, title: str, x_title: str, y_title: str, note: str, **rest: Any) -> Drawing:
    titles = {"title": str(title), "xTitle": str(x_title), "yTitle": str(y_title)}
    return Drawing({"kind": kind, **titles, "note": note, **rest})


def _array(given: Any, name: str, words: bool = False) -> NDArray[Any]:
    try:
        array = np.asarray(given)
        if np.ma.is_masked(given):
            return np.asarray(given.astype(float).filled(np.nan))
        if array.dtype.kind in "biuf":
            return array
        if words and all(isinstance(each, str) for each in array.flat):
            return array.astype(str)
        return array.astype(float, casting="unsafe" if array.dtype == object else "safe")
    except (TypeError, ValueError):
        raise InputError(f"{name} should be an array of numbers (got {quoted(given)})") from None


def _places(x: Any, y: Any = None) -> NDArray[np.float64]:
    first = _array(x, "x").astype(float)
    if y is None:
        if first.size and first.shape[-1:] != (2,):
            raise InputError(f"Points need x and y, or an N x 2 array (got shape {first.shape})")
        return first.reshape(-1, 2)
    if (second := _array(y, "y")).size != first.size:
        raise InputError(f"x has {first.size:,} values, but y has {second.size:,}")
    return np.column_stack([first.ravel(), second.ravel()])


def _is_named(given: Any) -> bool:
    """A data frame is no Mapping, but reads like one."""
    return hasattr(given, "items")


def _series(given: Any, labels: Names) -> dict[str, NDArray[np.float64]]:
    if _is_named(given) and getattr(given, "ndim", 2) == 2:
        named = {str(name): _array(each, quoted(name)) for name, each in given.items()}
    else:
        array = np.atleast_1d(_array(given, "A series"))
        columns = [array] if array.ndim == 1 else array.T[: MOST_SERIES + 1]
        names = dict(labels if isinstance(labels, Mapping) else enumerate(np.ravel(labels or [])))
        named = {str(names.get(i, i if array.ndim > 1 else "")): c for i, c in enumerate(columns)}
    if len(named) > MOST_SERIES:
        raise InputError(f"At most {MOST_SERIES} series fit; of an array, each column is one")
    for name, values in named.items():
        if values.ndim > 1:
            raise InputError(f"The series '{name}' should be one row (got shape {values.shape})")
    return {name: np.atleast_1d(values).astype(float) for name, values in named.items()}


def _coloured(named: Mapping[str, NDArray[np.float64]], colours: Names) -> list[Payload]:
    given = [colours] * len(named) if isinstance(colours, str) else colours
    return [
        {"label": name, "values": named[name], "colour": colour}
        for name, colour in zip(named, colours_for(list(named), given), strict=True)
    ]


def _thinning(length: int, most: int) -> slice:
    return slice(None, None, max(math.ceil(length / most), 1))


def _note(shown: int, whole: int, things: str) -> str:
    return f"{shown:,} of {whole:,} {things}" if shown < whole else ""
