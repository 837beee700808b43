"""Cells that mean the same, and cells that mean nothing."""

from __future__ import annotations

import unicodedata

_NO_VALUE = ["na", "n/a", "nan", "null", "<na>", "#n/a", "#n/d", "#н/д", "#div/0!", "#value!"]
GAPS = frozenset(
    ["", "?", "-", "–", "—", ".", "NaN", "inf", "-inf", "Inf", "-Inf"]
    + [case(word) for word in _NO_VALUE for case in (str.lower, str.upper, str.capitalize)]
)

TRUTHS = dict.fromkeys(["yes", "y", "true", "sì", "si", "vero", "да", "истина", "+"], "yes")
TRUTHS |= dict.fromkeys(["no", "n", "false", "falso", "нет", "ложь", "-"], "no")


def plain(text: str, match_case: bool = False) -> str:
    text = " ".join(unicodedata.normalize("NFKC", text).split()).removesuffix(".")
    return text if match_case else text.casefold()
