"""Lists of values and of seeds, as people type them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise

import numpy as np

from ..runs.recipe import parse_seed
from ..sim.errors import InputError, quoted
from ..sim.parameters import Value
from ..sim.typed_numbers import read_number

MAX_VALUES = 10_000

_SEED_SPAN = re.compile(r"(\d{1,12})(?:-(\d{1,12}))?")
# In 1-2,500 the comma may end the span or group its thousands.
_SPAN_OF_THOUSANDS = re.compile(r"(-\d{1,2}),(\d{3})(?![\d-])")


def typed_number(text: str, subject: str, *, whole: bool, high: float = math.inf) -> float:
    try:
        return read_number(text, whole=whole, high=high)
    except ValueError as error:
        raise InputError(f"{subject} {error} (got {quoted(text)})") from None


def values_of(
    name: str, given: str | Iterable[Value], *, whole: bool, high: float = math.inf
) -> list[Value]:
    """The items of a typed list stay text, for their parameter to read."""
    values: list[Value]
    if not isinstance(given, str):
        listed = given if isinstance(given, Iterable) else [given]
        values = [value.item() if isinstance(value, np.generic) else value for value in listed]
    elif given.count(":") == 2:
        subject = f"Each part of the sweep of {quoted(name)}"
        parts = (typed_number(part, subject, whole=whole, high=high) for part in given.split(":"))
        first, last, stride = (Decimal(str(part)) for part in parts)
        if stride <= 0 or not 0 <= (last - first) / stride < MAX_VALUES:
            raise InputError(
                f"{quoted(name)} should go LOW:HIGH:STRIDE in under {MAX_VALUES:,} steps"
            )
        steps = range(int((last - first) / stride) + 1)
        values = [(int if whole else float)(first + step * stride) for step in steps]
    else:
        values = list(_items(given, f"The values of {quoted(name)}", r"\d,\d"))
    if not values:
        raise InputError(f"Parameter {quoted(name)} is varied but has no values")
    return values


def _items(text: str, subject: str, comma_in_number: str) -> list[str]:
    """Semicolons separate; failing those, commas; failing those, spaces."""
    separator = next((mark for mark in ";," if mark in text), None)
    splits_thousands = separator != ";" and re.search(rf"\d{separator or ' '}0\d", text)
    mixes_commas = separator == "," and re.search(comma_in_number, text) and re.search(r",\s", text)
    if splits_thousands or mixes_commas:
        raise _unclear(subject, text)
    return [item.strip() for item in text.split(separator) if item.strip()]


def _unclear(subject: str, text: str) -> InputError:
    return InputError(
        f"{subject} are unclear in {quoted(text)}: a comma or a space may separate two, or be part"
        " of one; write numbers like 1000 and 0.5, or put semicolons between them"
    )


def seed_spans(seeds: str | Iterable[int]) -> list[tuple[int, int]]:
    """In order, each with its first and last seed."""
    if isinstance(seeds, str):
        dashed = re.sub(r"\s*(-|–|\.\.)\s*", "-", seeds)
        if _SPAN_OF_THOUSANDS.search(dashed):
            raise _unclear("Seeds", seeds)
        spans = list(map(_seed_span, _items(dashed, "Seeds", r"\d,\d{3}\b")))
    elif isinstance(seeds, range) and seeds.step == 1 and seeds:
        spans = [(seeds[0], seeds[-1])]
    elif isinstance(seeds, Iterable):
        spans = [(seed, seed) for seed in seeds]
    else:
        raise InputError(f"Seeds should be a list or range, such as 1-100 (got {quoted(seeds)})")
    spans = sorted((parse_seed(first), parse_seed(last)) for first, last in spans)
    if not spans:
        raise InputError("A study needs at least one seed")
    merged = spans[:1]
    for (_, end), (first, last) in pairwise(spans):
        if first <= end:
            raise InputError(f"Seed {first} is listed twice")
        merged.append((merged.pop()[0] if first == end + 1 else first, last))
    return merged


def seed_text(spans: Iterable[tuple[int, int]]) -> str:
    """What `seed_spans` reads as these."""
    text = ",".join(f"{a}" if a == b else f"{a}-{b}" for a, b in spans)
    return text.replace(",", ", ") if _SPAN_OF_THOUSANDS.search(text) else text


def _seed_span(text: str) -> tuple[int, int]:
    match = _SEED_SPAN.fullmatch(text)
    if not match or int(match[2] or match[1]) < int(match[1]):
        raise InputError(f"Seeds should look like 1-100 or 1,5,9 (got {quoted(text)})")
    return int(match[1]), int(match[2] or match[1])
