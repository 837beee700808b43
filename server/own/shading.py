"""How the values of a drawing's cells or points become colours and their key."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..sim.errors import InputError, quoted
from ..sim.model import Payload

Range = tuple[float, float] | None
Names = Sequence[str] | Mapping[Any, str] | None

MOST_CLASSES = 24
# Whole numbers within these are kinds of things, and beyond them amounts.
SMALL_INTEGERS = (-1, 6)
MISSING = 255


def shading(values: NDArray[Any], labels: Names, colours: Names, range: Range) -> Payload:
    """A byte for each value: its class, or its place on a scale."""
    if values.dtype.kind == "U" or labels is not None or isinstance(colours, Mapping):
        return _classes(values, labels, colours)
    least, most = (0, len(as_colours(colours)) - 1) if colours is not None else SMALL_INTEGERS
    is_small = values.dtype.kind in "iu" and ((least <= values) & (values <= most)).all()
    if range is None and (values.dtype == bool or is_small):
        return _classes(values, labels, colours)
    values = values.astype(float)
    known = np.isfinite(values)
    low, high = as_range(range) or (
        (values[known].min(), values[known].max()) if known.any() else (0, 1)
    )
    places = (np.where(known, values, low) / 2 - low / 2) / ((high / 2 - low / 2) or 1)
    return {
        "codes": np.where(known, np.rint(places.clip(0, 1) * (MISSING - 1)), MISSING).astype("u1"),
        "scale": {"low": float(low), "high": float(high), "colours": as_colours(colours)},
    }


def as_range(given: Range) -> tuple[float, float] | None:
    if given is None:
        return None
    if np.shape(given) != (2,) or not -np.inf < given[0] <= given[1] < np.inf:
        raise InputError(f"A range should be (low, high), such as (0, 1) (got {quoted(given)})")
    return float(given[0]), float(given[1])


def as_colours(given: Names) -> list[str]:
    return [_as_colour(each) for each in _by_key(given).values()]


def colours_for(names: Sequence[str], given: Names) -> list[str | None]:
    """By name or in order. None leaves the choice to the page's palette."""
    colours = _by_key(given)
    return [_as_colour_if_any(colours.get(name, colours.get(i))) for i, name in enumerate(names)]


def _classes(values: NDArray[Any], labels: Names, colours: Names) -> Payload:
    names, is_text = _by_key(labels), values.dtype.kind == "U"
    if is_text and not isinstance(labels, Mapping):
        names = {name: name for name in names.values()}
    elif values.dtype == bool:
        names = {False: "False", True: "True", **names}
    kinds = [*names, *(v for v in np.unique(values).tolist() if v not in names and v == v)]
    if len(kinds) > MOST_CLASSES:
        raise InputError(f"A key holds at most {MOST_CLASSES} kinds (got {len(kinds):,})")
    codes = np.full(values.shape, MISSING, "u1")
    given, classes = _by_key(colours), []
    for code, kind in enumerate(kinds):
        codes[values == kind] = code
        label = str(names.get(kind, kind))
        # By value where it can be, so that a kind keeps its colour when another dies out.
        place = code if is_text or kind in names else int(kind)
        colour = given.get(label, given.get(kind if isinstance(colours, Mapping) else place))
        classes.append({"label": label, "place": place, "colour": _as_colour_if_any(colour)})
    return {"codes": codes, "classes": classes, "isBinary": values.dtype == bool}


def _by_key(given: Names) -> Mapping[Any, str]:
    if given is None or isinstance(given, Mapping):
        return given or {}
    return dict(enumerate([given] if isinstance(given, str) else given))


def _as_colour_if_any(given: str | None) -> str | None:
    return None if given is None else _as_colour(given)


def _as_colour(given: str) -> str:
    """Only a browser knows which words are colours, so the page names those that are not."""
    if not (isinstance(given, str) and re.fullmatch(r"[A-Za-z]+|#([0-9A-Fa-f]{3}){1,2}", given)):
        raise InputError(f"{quoted(given)} is not a colour, such as 'teal' or '#1b9e77'")
    return given
