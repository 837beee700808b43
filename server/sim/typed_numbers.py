"""The one rule for a typed number. `static/core/typed-numbers.js` follows it too."""

from __future__ import annotations

import math
import re

_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,.\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)


def read_number(
    typed: str, *, whole: bool = False, low: float = -math.inf, high: float = math.inf
) -> float:
    """A point or a comma marks the fraction. Nothing is rounded or moved into range.

    The `ValueError` follows the field's name in a sentence.
    """
    text = typed.strip().replace("−", "-")
    is_plain = len(text) < 400 and _PLAIN.fullmatch(text)
    value = float(text.replace(",", ".")) if is_plain else math.nan
    if grouped := _GROUPED.fullmatch(text):
        digits, mark, fraction = grouped.groups("0")
        as_groups = float(f"{digits.replace(mark, '')}.{fraction}")
        # Pages write 1,234 and 1.234 as English does. The other mark could mean either.
        if is_plain and mark == ("." if whole else ",") and low <= as_groups <= high:
            raise ValueError(f"could be {as_groups:g} or {value:g}; write one of those")
        if not is_plain or (whole and mark == ","):
            value = as_groups
    if not math.isfinite(value) or (whole and not value.is_integer()):
        raise ValueError(f"should be a {'whole ' * whole}number")
    if value < low:
        raise ValueError(f"should be at least {low:,.15g}")
    if value > high:
        raise ValueError(f"should be at most {high:,.15g}")
    return int(value) if whole else value
