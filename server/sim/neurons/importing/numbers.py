"""Numbers as English, Italian and Russian spreadsheets write them.

A whole column is handled as one text, a cell a line, which is many times faster than cell by cell.
"""

from __future__ import annotations

import math
import re

import numpy as np
from numpy.typing import NDArray

MARKS = {"point": ".", "comma": ","}
OTHER_MARK = {".": ",", ",": "."}

_ORNAMENTS = re.compile(r"[€$£₽]|(?<=\d)[ \u00a0\u202f'’](?=\d{3}(?!\d))")
_NUMBER = re.compile(
    r"\s*[-+]?\s*(\d{1,3}([.,]\d{3})+([.,]\d+)?|\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?\s*%?\s*", re.A
)
_ACCOUNTANTS_MINUS = re.compile(r"^\((.+)\)$|^(.+)-$")
_UNIT = re.compile(r"(?<=\d)\s?[^\d\s.,%)-]\D{0,11}$")
_PLAIN = re.compile(r"[-+.,\deE\n]*", re.A)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_bare(cell)))


def without_unit(cells: list[str]) -> list[str]:
    """The numbers alone, if a cell format has put the same unit after each: 5 kg, 7 kg."""
    found = _UNIT.search(cells[0]) if cells else None
    if not found or not all(cell.endswith(found[0]) for cell in cells):
        return cells
    numbers = [cell.removesuffix(found[0]) for cell in cells]
    return numbers if all(map(is_number, numbers)) else cells


def as_lines(cells: list[str]) -> str:
    text = "\n".join(cells)
    return text if _PLAIN.fullmatch(text) else "\n".join(map(_bare, cells))


def decimal_marks(lines: str) -> set[str]:
    """The marks that some cell shows to be decimal. 1.234 shows nothing; 1.23 and 0.234 do."""
    found = set()
    for mark in filter(lines.__contains__, OTHER_MARK):
        this, other = re.escape(mark), re.escape(OTHER_MARK[mark])
        after = rf"(?!\d{{3}}(?![\deE]))|(?<=\d{{4}}.)|(?<=(?<!\d)0.)|(?<!\d.)|(?<={other}\d{{3}}.)"
        if re.search(rf"{this}(?:{after})", lines):
            found.add(mark)
        elif re.search(rf"{this}\d{{3}}{this}", lines):
            found.add(OTHER_MARK[mark])
    return found


def parse_numbers(lines: str, decimals: set[str]) -> NDArray[np.float64]:
    """NaN where a cell is no number."""
    for grouping in filter(lines.__contains__, OTHER_MARK.keys() - decimals):
        lines = re.sub(rf"(?<=\d){re.escape(grouping)}(?=\d{{3}}(?!\d))", "", lines)
        lines = lines.replace(grouping, "?")
    cells = lines.replace(",", ".").split("\n")
    if _PLAIN.fullmatch(lines):
        try:
            return np.fromiter(map(float, cells), np.float64, len(cells))
        except ValueError:
            pass
    return np.array(list(map(_number, cells)))


def _bare(cell: str) -> str:
    text = _ORNAMENTS.sub("", cell).replace("−", "-").replace("–", "-")
    text = " ".join(text.split())
    return _ACCOUNTANTS_MINUS.sub(r"-\1\2", text)


def _number(cell: str) -> float:
    if not _NUMBER.fullmatch(cell) or cell.count(".") > 1:
        return math.nan
    digits = cell.replace(" ", "")
    return float(digits[:-1]) / 100 if digits.endswith("%") else float(digits)
