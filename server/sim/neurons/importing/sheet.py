"""From bytes to the cells of a table, without the title, notes and empty rows around it."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from itertools import islice, pairwise
from typing import NamedTuple

from ...errors import InputError
from ..patterns import MAX_CELLS, MAX_PATTERNS
from .numbers import is_number
from .options import Options

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp1251"]
# A spreadsheet may save all of its 1,048,576 rows, though they are empty.
MAX_LINES = 1_100_000
SAMPLE_ROWS = 50
SAMPLE_CHARACTERS = 8000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SUMMARY = re.compile(
    r"((grand )?totals?|sum|mean|average|totale( complessivo)?|somma|media"
    r"|итого|всего|общий итог|сумма|среднее):?",
    re.I,
)
_YEARS = range(1900, 2100)
_TOO_LARGE = f"A table may have at most {MAX_PATTERNS:,} rows and {MAX_CELLS:,} cells"


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts."""
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class Sheet(NamedTuple):
    separator: str
    header: Row | None
    body: list[Row]
    skipped: list[Row]
    """Rows that hold something, but no pattern."""


def read_sheet(content: bytes, options: Options) -> Sheet:
    text = _decode(content, options.encoding)
    separator = _find_separator(text) if options.separator == "auto" else options.separator
    rows = _split(text, SEPARATORS[separator])
    chosen = [row for row in rows if row.number >= options.first_row]
    widths = Counter(row.filled for row in chosen if row.filled > 1)
    if not widths:
        raise InputError("The table needs at least two columns: an input and a target")
    width = widths.most_common(1)[0][0]
    start = 0 if options.first_row else _find_start(chosen, width)
    first, *rest = chosen[start:]
    while rest and _is_footer(rest, width):
        rest.pop()
    has_header = _is_header(first, rest) if options.header == "auto" else options.header == "yes"
    if has_header and rest and _is_units(rest[0], rest[1:]):
        del rest[0]
    body = [row for row in rest if row.cells != first.cells] if has_header else [first, *rest]
    if not body:
        raise InputError("The table has a header, but no rows below it")
    if len(body) > MAX_PATTERNS:
        raise InputError(_TOO_LARGE)
    used = {first.number, *(row.number for row in body)}
    skipped = [row for row in rows if row.number not in used]
    return Sheet(separator, first if has_header else None, body, skipped)


def _decode(content: bytes, encoding: str) -> str:
    # charset-normalizer misread "€5" and "sì" in tables that are mostly digits.
    import chardet

    if content.startswith(_WORKBOOKS):
        raise InputError("This is a workbook or an archive; save the sheet as CSV")
    if encoding == "auto":
        guess = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)
        encoding = guess["encoding"] or "utf-8"
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"This is not text in {encoding}; save it as CSV in UTF-8") from None
    if "\0" in text:
        raise InputError("This file holds zero bytes, so it is not text; save it as CSV")
    if not text.strip():
        raise InputError("The table is empty")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError(_TOO_LARGE)
    return text


def _find_separator(text: str) -> str:
    from clevercsv import Detector

    lines = (match[0] for match in re.finditer(r"[^\r\n]{1,2000}", text))
    sample = "\n".join(islice(lines, SAMPLE_ROWS))[:SAMPLE_CHARACTERS]
    dialect = Detector().detect(sample, delimiters=list(SEPARATORS.values()), method="consistency")
    found = [name for name, mark in SEPARATORS.items() if dialect and dialect.delimiter == mark]
    if not found:
        raise InputError("Cannot tell what separates the cells; choose the separator")
    return found[0]


def _split(text: str, separator: str) -> list[Row]:
    if text.count(separator) > 8 * MAX_CELLS:
        raise InputError(_TOO_LARGE)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    number = cells = line = 0
    try:
        for record in reader:
            if reader.line_num > line + 1 and max(cell.count(separator) for cell in record) > 1:
                raise csv.Error  # One cell has swallowed the rows below it.
            number, line = number + 1, reader.line_num
            if any(record) and (row := Row(number, list(map(str.strip, record)))).filled:
                rows.append(row)
                cells += len(record)
                if len(rows) > MAX_PATTERNS + SAMPLE_ROWS or cells > MAX_CELLS + 2 * MAX_PATTERNS:
                    raise InputError(_TOO_LARGE)
    except csv.Error:
        raise InputError(f"Row {number + 1:,} opens a quotation that never ends") from None
    return rows


def _find_start(rows: list[Row], width: int) -> int:
    """Past the title. Of several rows of words above the numbers, the header says most."""
    start = next(index for index, row in enumerate(rows) if not _is_title(row, width))
    following = rows[start : start + 4]
    wordy = next((n for n, row in enumerate(following) if any(map(is_number, row.cells))), 0)
    return start + max(range(wordy), key=lambda n: _telling(following[n]), default=0)


def _telling(row: Row) -> int:
    return len(set(row.cells) - {"", "-"})


def _is_units(row: Row, rest: list[Row]) -> bool:
    """A second row of words alone, above rows with several numbers."""
    return (
        bool(rest) and sum(map(is_number, rest[0].cells)) > 1 and not any(map(is_number, row.cells))
    )


def _is_title(row: Row, width: int) -> bool:
    is_short = row.filled == 1 or 2 * row.filled <= width
    return is_short and not is_number(next(filter(None, row.cells)))


def _is_footer(rows: list[Row], width: int) -> bool:
    """Whether the last is a note, a total or a mean. One that was cut short will be reported."""
    last = rows[-1]
    if _is_title(last, width) and not any(map(is_number, last.cells)):
        return True
    label = next(filter(None, last.cells))
    # "Average" may as well be a class, which other rows then have too.
    above = rows[-SAMPLE_ROWS:-1]
    return bool(_SUMMARY.fullmatch(label)) and not any(label in row.cells for row in above)


def _is_header(first: Row, rest: list[Row]) -> bool:
    odd_words = new_words = recurring = 0
    for index, cell in enumerate(first.cells):
        below = [row.cells[index] for row in rest[:SAMPLE_ROWS] if index < len(row.cells)]
        if any(below) and not is_number(cell):
            odd_words += 2 * sum(map(is_number, below)) > len(below)
            recurring += cell in below
            new_words += cell not in below and len(set(below)) < len(below)
    numbers = list(filter(is_number, first.cells))
    if not numbers:
        return bool(odd_words or not recurring)
    # Otherwise one word among numbers is a bad cell, to be reported.
    return odd_words > 1 or _are_titles(numbers, bool(odd_words or new_words))


def _are_titles(cells: list[str], beside_a_title: bool) -> bool:
    """Columns may be headed by a count, by years, or by even steps such as wavelengths."""
    if not all(cell.isdecimal() and len(cell) < 5 for cell in cells):
        return False
    numbers = list(map(int, cells))
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    if len(steps) != 1 or min(steps) < 1:
        return False
    likely = beside_a_title or all(number in _YEARS for number in numbers)
    return (likely or len(numbers) > 3) if steps == {1} else (likely and len(numbers) > 2)
