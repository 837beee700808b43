"""What each column of a sheet holds, and what it is for."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError, quoted, unknown
from ..patterns import MAX_INPUTS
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
from .sheet import Sheet

Role = Literal["inputs", "target", "names", "ignore", "tests"]

TRAINING_WORDS = {"train", "training", "addestramento", "allenamento", "обучение", "обучающая"}
TESTING_WORDS = {
    "test",
    "testing",
    "val",
    "validation",
    "validazione",
    "verifica",
    "тест",
    "тестовая",
}
SAMPLE_CELLS = 60

_COUNTER = re.compile(
    r"|id([ _].+)?|.+[ _]id|(?-i:.*[a-z]I[Dd])|index|idx|row|no?\.?|nr\.?|n°|#|№( п/п)?|номер"
    r"|unnamed: 0",
    re.I,
)
_NAME = re.compile(r"names?|nome|имя|название", re.I)


@dataclass
class Column:
    letter: str
    title: str | None
    """None if the table has no header."""
    cells: list[str]
    rows: list[int]
    numbers: NDArray[np.float64] | None = None
    """None for a column of words. NaN marks a bad cell."""
    doubtful: int | None = None
    """A cell such as 1.234, if nothing tells whether it is about one or over a thousand."""
    role: Role = "inputs"

    @property
    def name(self) -> str:
        return " ".join((self.title or f"column {self.letter}").split())

    @property
    def words(self) -> list[str]:
        plain_forms = {cell: plain(cell) for cell in set(self.cells)}
        return [plain_forms[cell] for cell in self.cells]

    def refusal(self, index: int, problem: str) -> InputError:
        title = f" ({quoted(self.name)})" if self.title else ""
        return InputError(f"Row {self.rows[index]:,}, column {self.letter}{title} {problem}")


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def columns_of(sheet: Sheet, options: Options) -> list[Column]:
    titles, rows = sheet.header.cells if sheet.header else [], [row.number for row in sheet.body]
    _check_widths(sheet)
    table = zip_longest(titles, *(row.cells for row in sheet.body), fillvalue="")
    columns = [
        Column(_letter(index), title if sheet.header else None, without_unit(cells), rows)
        for index, (title, *cells) in enumerate(table)
        if title or any(cells)
    ]
    if len(columns) > MAX_INPUTS + 10:
        raise InputError(f"A table may have at most {MAX_INPUTS:,} inputs")
    _read_numbers([column for column in columns if _is_numeric(column)], sheet.separator, options)
    return columns


def assign_roles(columns: list[Column], options: Options) -> list[Column]:
    roles: tuple[Role, ...] = ("inputs", "target", "names", "ignore")
    chosen: dict[str, Role] = {}
    for role in roles:
        for column in _find_columns(columns, getattr(options, role)):
            if chosen.setdefault(column.letter, role) != role:
                raise InputError(
                    f"Column {column.letter} is in '{chosen[column.letter]}' and '{role}'"
                )
    for column in columns:
        column.role = chosen.get(column.letter) or _guess_role(column, columns)
    if not options.target:
        free = [c for c in columns if c.letter not in chosen and c.role != "tests"]
        if free:
            free[-1].role = "target"
    if not any(column.role == "inputs" for column in columns):
        for column in columns:
            if (
                column.role == "names"
                and column.numbers is not None
                and column.letter not in chosen
            ):
                column.role = "inputs"
    return columns


def _check_widths(sheet: Sheet) -> None:
    """A stray separator shifts a row's cells. It is that row which should be named."""
    rows = [*sheet.body, sheet.header] if sheet.header else sheet.body
    lengths = [_length(row.cells) for row in rows]
    usual = max(sorted(lengths)[len(lengths) // 2], lengths[-1] if sheet.header else 0)
    for row, length in zip(rows, lengths, strict=True):
        if length > usual:
            raise InputError(f"Row {row.number:,} has {length:,} cells, and most rows have {usual}")
        del row.cells[usual:]


def _length(cells: list[str]) -> int:
    return next(length for length in range(len(cells), 0, -1) if cells[length - 1])


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _is_numeric(column: Column) -> bool:
    filled = list(filter(None, column.cells))
    sample = filled[:: 1 + len(filled) // SAMPLE_CELLS]
    return bool(sample) and 2 * sum(map(is_number, sample)) >= len(sample)


def _read_numbers(columns: list[Column], separator: str, options: Options) -> None:
    texts = [as_lines(column.cells) for column in columns]
    evidence = [decimal_marks(text) for text in texts]
    # Commas between cells mean an English spreadsheet, unless a number says otherwise.
    usual = set().union(*evidence) or ({"."} if separator == "comma" else set())
    for column, text, shown in zip(columns, texts, evidence, strict=True):
        decimals = {MARKS[options.decimal]} if options.decimal in MARKS else shown
        if not decimals and len(usual) != 1:
            marked = [any(mark in cell for mark in OTHER_MARK) for cell in column.cells]
            # If every cell has the mark, scaling makes the two readings the same.
            column.doubtful = marked.index(True) if any(marked) and not all(marked) else None
        column.numbers = parse_numbers(text, decimals or usual or set(OTHER_MARK))


def _guess_role(column: Column, columns: list[Column]) -> Role:
    if not any(column.cells):
        return "ignore"
    if column.numbers is not None:
        is_counter = column.title is not None and _COUNTER.fullmatch(column.title)
        distinct = is_counter and len(set(column.cells)) == len(column.cells)
        return "names" if distinct and column is columns[0] else "inputs"
    words = set(column.words)
    if words <= TRAINING_WORDS | TESTING_WORDS | {""}:
        return "tests"
    mostly_distinct = len(words) > max(2, 0.8 * len(column.cells))
    return "names" if mostly_distinct or _NAME.fullmatch(column.name) else "inputs"


def _find_columns(columns: list[Column], wanted: str) -> list[Column]:
    """By title, letter or number, with commas between them. `[C]` can only be a letter."""
    known: dict[str, Column] = {}
    for number, column in enumerate(columns, 1):
        known |= dict.fromkeys([str(number), column.letter.lower()], column)
    known |= {plain(column.name): column for column in reversed(columns)}
    known |= {f"[{column.letter.lower()}]": column for column in columns}
    names = [plain(wanted)] if plain(wanted) in known else map(plain, wanted.split(","))
    found = []
    for name in filter(None, names):
        if name not in known:
            raise unknown("column", name, [plain(column.name) for column in columns[:20]])
        found.append(known[name])
    return found
