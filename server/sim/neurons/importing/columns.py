"""What each column of a sheet holds."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError, quoted
from ..patterns import MAX_CELLS, MAX_INPUTS
from .numbers import (
    MARKS,
    OTHER_MARK,
    as_lines,
    decimal_marks,
    is_number,
    parse_numbers,
    without_unit,
)
from .options import Options
from .sheet import TOO_LARGE, Sheet
from .words import GAPS, plain

Role = Literal["inputs", "target", "names", "ignore", "tests"]

SAMPLE_CELLS = 60
LARGEST = 1e100


@dataclass
class Column:
    letter: str
    title: str | None
    """None if the table has no header."""
    cells: list[str]
    rows: NDArray[np.int64]
    """As a spreadsheet counts."""
    numbers: NDArray[np.float64] | None = None
    """None for a column of words. NaN marks a gap or a bad cell."""
    doubtful: bool = False
    """Whether nothing tells if a cell such as 1.234 is about one or over a thousand."""
    overflow: str | None = None
    """Says which row is too long, if only such rows reach this column."""
    role: Role = "inputs"
    match_case: bool = False
    na_is_class: bool = False
    gaps: NDArray[np.bool_] = field(init=False)

    def __post_init__(self) -> None:
        self.find_gaps()

    def find_gaps(self) -> None:
        marks = frozenset([""]) if self.na_is_class else GAPS
        self.gaps = np.zeros(len(self.cells), np.bool_)
        if not marks.isdisjoint(self.cells):
            self.gaps[:] = list(map(marks.__contains__, self.cells))

    @property
    def name(self) -> str:
        return " ".join((self.title or f"column {self.letter}").split())

    @property
    def label(self) -> str:
        return f"column {self.letter}" + (f" ({quoted(self.name)})" if self.title else "")

    @cached_property
    def spellings(self) -> list[str]:
        """The different cells, in the order of their first rows."""
        return list(dict.fromkeys(self.cells))

    @cached_property
    def words(self) -> set[str]:
        """The different values, whatever their letter case."""
        return {plain(cell) for cell in self.spellings if cell not in GAPS}

    def refusal(self, index: int, problem: str) -> InputError:
        cell = quoted(self.cells[index])
        return InputError(f"Row {self.rows[index]:,}, {self.label} holds {cell}, which {problem}")

    def checked_numbers(self, used: NDArray[np.bool_], all_alike: bool) -> NDArray[np.float64]:
        """Those of the rows used. `all_alike` passes doubtful cells if all the cells are such."""
        numbers = np.full(len(self.cells), np.nan) if self.numbers is None else self.numbers
        for index in np.flatnonzero(used & ~(np.abs(numbers) <= LARGEST))[:1]:
            fault = "not a number" if np.isnan(numbers[index]) else f"beyond {LARGEST:g}"
            raise self.refusal(index, f"is {fault}")
        if self.doubtful:
            marked = used & [bool(re.search(r"\d[.,]\d", cell)) for cell in self.cells]
            if marked.any() and not (all_alike and (marked == used).all()):
                problem = "may be a fraction or thousands; choose the decimal mark"
                raise self.refusal(int(marked.argmax()), problem)
        return numbers[used]


def columns_of(sheet: Sheet, options: Options) -> list[Column]:
    rows = np.array([row.number for row in sheet.body])
    lengths = np.array([len(row.cells) for row in sheet.body])
    titles = sheet.header.cells if sheet.header else []
    width = max(int(lengths.max()), len(titles))
    if width * len(rows) > 2 * MAX_CELLS:
        raise InputError(f"{TOO_LARGE}; row {rows[lengths.argmax()]:,} has {width:,}")
    flat: list[str] = []
    for row in sheet.body:
        flat += row.cells
        flat += [""] * (width - len(row.cells))
    columns = []
    for index, title in enumerate([*titles, *[""] * (width - len(titles))]):
        if any(cells := flat[index::width]) or title:
            columns.append(Column(_letter(index), title if sheet.header else None, cells, rows))
            columns[-1].overflow = None if title else _overflow(columns[-1], lengths)
        if len(columns) > MAX_INPUTS + 10:
            raise InputError(f"A table may have at most {MAX_INPUTS:,} inputs")
    read_numbers(list(filter(_is_numeric, columns)), sheet, options)
    return columns


def read_numbers(columns: list[Column], sheet: Sheet, options: Options) -> None:
    texts = [as_lines(without_unit(_filled(column))) for column in columns]
    evidence = [decimal_marks(text) for text in texts]
    # Commas between cells mean an English spreadsheet, unless a number says otherwise.
    usual = set().union(*evidence) or ({"."} if sheet.separator == "comma" else set())
    for column, text, shown in zip(columns, texts, evidence, strict=True):
        decimals = {MARKS[options.decimal]} if options.decimal in MARKS else shown
        if sheet.from_workbook:
            decimals = decimals | {"."}
        column.doubtful = not decimals and len(usual) != 1 and ("." in text or "," in text)
        column.numbers = np.full(len(column.cells), np.nan)
        column.numbers[~column.gaps] = parse_numbers(text, decimals or usual or set(OTHER_MARK))


def _filled(column: Column) -> list[str]:
    return [c for c in column.cells if c not in GAPS] if column.gaps.any() else column.cells


def _overflow(column: Column, lengths: NDArray[np.int64]) -> str | None:
    """A spreadsheet pads all rows alike. One that is longer may have a stray separator."""
    usual, reaching = int(np.median(lengths)), lengths[~column.gaps]
    if not len(reaching) or reaching.min() <= usual:
        return None
    row = column.rows[~column.gaps][0]
    return f"Row {row:,} has {reaching[0]:,} cells, and most rows have {usual}"


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _is_numeric(column: Column) -> bool:
    filled = _filled(column)
    sample = without_unit(filled[:: 1 + len(filled) // SAMPLE_CELLS])
    return bool(sample) and 2 * sum(map(is_number, sample)) >= len(sample)
