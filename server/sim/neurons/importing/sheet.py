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
from .words import GAPS
from .workbook import Workbook

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp1251"]
# A spreadsheet may save all of its 1,048,576 rows, though they are empty.
MAX_LINES = 1_100_000
SAMPLE_ROWS = 50
SAMPLE_CHARACTERS = 8000

_SUMMARY = re.compile(
    r"((grand )?totals?|sum|mean|average|totale( complessivo)?|somma|media"
    r"|итого|всего|общий итог|сумма|среднее):?",
    re.I,
)
_YEARS = range(1900, 2100)
TOO_LARGE = f"A table may have at most {MAX_PATTERNS:,} rows and {MAX_CELLS:,} cells"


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
    from_workbook: bool


def read_sheet(source: bytes | Workbook, options: Options, least_columns: int = 2) -> Sheet:
    if isinstance(source, Workbook):
        text, separator = source.text, "comma"
    else:
        text, separator = _decode(source, options.encoding), options.separator
    if not text.strip():
        raise InputError("The table is empty")
    if separator == "auto":
        separator = _find_separator(text, least_columns)
    rows = _split(text, SEPARATORS[separator])
    chosen = [row for row in rows if row.number >= options.first_row]
    sample = chosen[:: 1 + len(chosen) // 1000]
    widths = Counter(row.filled for row in sample if row.filled >= least_columns)
    if not widths:
        raise InputError("The table needs at least two columns: an input and a target")
    width = widths.most_common(1)[0][0]
    start = 0 if options.first_row else _find_start(chosen, width)
    first, *rest = chosen[start:]
    while rest and _is_footer(rest, width):
        rest.pop()
    if _lacks_a_corner(first, rest) and options.header != "no":
        first = Row(first.number, ["", *first.cells])
    has_header = _is_header(first, rest) if options.header == "auto" else options.header == "yes"
    if has_header and rest and _is_units(rest[0], rest[1:]):
        del rest[0]
    body = [row for row in rest if row.cells != first.cells] if has_header else [first, *rest]
    if not body:
        raise InputError("The table has a header, but no rows below it")
    if len(body) > MAX_PATTERNS:
        raise InputError(TOO_LARGE)
    used = {first.number, *(row.number for row in body)}
    skipped = [row for row in rows if row.number not in used]
    return Sheet(
        separator, first if has_header else None, body, skipped, isinstance(source, Workbook)
    )


def _decode(content: bytes, encoding: str) -> str:
    # charset-normalizer misread "€5" and "sì" in tables that are mostly digits.
    import chardet

    if encoding == "auto":
        guess = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)
        encoding = guess["encoding"] or "utf-8"
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(f"This is not text in {encoding}; save it as CSV in UTF-8") from None
    if "\0" in text:
        raise InputError("This file holds zero bytes, so it is not text; save it as CSV")
    return text


def _find_separator(text: str, least_columns: int) -> str:
    from clevercsv import Detector

    lines = (match[0] for match in re.finditer(r"[^\r\n]{1,2000}", text))
    sample = "\n".join(islice(lines, SAMPLE_ROWS))[:SAMPLE_CHARACTERS]
    dialect = Detector().detect(sample, delimiters=list(SEPARATORS.values()), method="consistency")
    found = [name for name, mark in SEPARATORS.items() if dialect and dialect.delimiter == mark]
    if not found and least_columns > 1:
        raise InputError("Cannot tell what separates the cells; choose the separator")
    return found[0] if found else "tab"


def _split(text: str, separator: str) -> list[Row]:
    if max(map(text.count, "\r\n")) > MAX_LINES or text.count(separator) > 8 * MAX_CELLS:
        raise InputError(TOO_LARGE)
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
                    raise InputError(TOO_LARGE)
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
    return len(set(row.cells) - GAPS)


def _lacks_a_corner(first: Row, rest: list[Row]) -> bool:
    """R gives no title to its column of row names, not even an empty one."""
    below = rest[:SAMPLE_ROWS]
    fits = all(len(row.cells) == len(first.cells) + 1 and row.cells[-1] for row in below)
    names = {row.cells[0] for row in below}
    return fits and 0 < len(names) == len(below) and not any(map(is_number, first.cells))


def _is_units(row: Row, rest: list[Row]) -> bool:
    """A second row without numbers, which has words where the next has several numbers."""
    below = rest[0].cells if rest else []
    above = [cell for cell, lower in zip(row.cells, below, strict=False) if is_number(lower)]
    return len(above) > 1 and not GAPS.issuperset(above) and not any(map(is_number, row.cells))


def _is_title(row: Row, width: int) -> bool:
    is_short = 2 * row.filled <= width or row.filled == 1 < width
    return is_short and not is_number(next(filter(None, row.cells)))


def _is_footer(rows: list[Row], width: int) -> bool:
    """Whether the last is a note, a total or a mean. One that was cut short has gaps."""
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
        below = [lower for lower in below if lower not in GAPS]
        is_gap = cell in GAPS and (cell or index)
        if below and not is_gap and not is_number(cell):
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
