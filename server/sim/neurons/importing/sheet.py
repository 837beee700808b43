"""From bytes to the cells of a table, without the title, notes and empty rows around it."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from ...errors import InputError
from ..patterns import MAX_CELLS, MAX_PATTERNS
from .numbers import is_number
from .options import Options

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "windows-1252", "windows-1251"]
# A spreadsheet may save all of its 1,048,576 rows, though they are empty.
MAX_LINES = 1_100_000
SAMPLE_ROWS = 50
SAMPLE_CHARACTERS = 8000

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TOTAL = re.compile(r"((grand )?totals?|totale( complessivo)?|итого|всего|общий итог):?", re.I)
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
    while rest and _is_note(rest[-1], width):
        rest.pop()
    has_header = _is_header(first, rest) if options.header == "auto" else options.header == "yes"
    body = [row for row in rest if row.cells != first.cells] if has_header else [first, *rest]
    if not body:
        raise InputError("The table has a header, but no rows below it")
    if len(body) > MAX_PATTERNS:
        raise InputError(_TOO_LARGE)
    used = {first.number, *(row.number for row in body)}
    skipped = [row for row in rows if row.number not in used]
    return Sheet(separator, first if has_header else None, body, skipped)


def _decode(content: bytes, encoding: str) -> str:
    from charset_normalizer import from_bytes

    if content.startswith(_WORKBOOKS):
        raise InputError("This is a workbook or an archive; save the sheet as CSV")
    candidates = ENCODINGS if encoding == "auto" else [encoding]
    match = from_bytes(content, cp_isolation=candidates, threshold=1).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"This is not text in {', '.join(candidates)}; save it as CSV in UTF-8")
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
    number = cells = 0
    try:
        for number, record in enumerate(reader, 1):
            if any(record) and (row := Row(number, list(map(str.strip, record)))).filled:
                rows.append(row)
                cells += len(record)
                if len(rows) > MAX_PATTERNS + SAMPLE_ROWS or cells > MAX_CELLS + 2 * MAX_PATTERNS:
                    raise InputError(_TOO_LARGE)
    except csv.Error:
        raise InputError(f"Row {number + 1:,} opens a quotation that never ends") from None
    return rows


def _find_start(rows: list[Row], width: int) -> int:
    """Past the title. Of several rows of words above the numbers, the last is the header."""
    start = next(index for index, row in enumerate(rows) if not _is_note(row, width))
    following = rows[start : start + SAMPLE_ROWS]
    wordy = next((n for n, row in enumerate(following) if any(map(is_number, row.cells))), 0)
    widest = [n for n in range(wordy) if following[n].filled >= width - 1]
    return start + max(widest, default=0)


def _is_note(row: Row, width: int) -> bool:
    """A title, a footnote or a total. A row of numbers that is merely short is none of these."""
    lead = next(filter(None, row.cells))
    is_short = row.filled == 1 or 2 * row.filled <= width
    return not is_number(lead) and (is_short or bool(_TOTAL.fullmatch(lead)))


def _is_header(first: Row, rest: list[Row]) -> bool:
    cells = [cell for cell in first.cells if cell]
    if len(cells) > 3 and cells[:-1] == list(map(str, range(len(cells) - 1))):
        return True  # Unnamed columns, as pandas saves them.
    odd_words = recurring = 0
    for index, cell in enumerate(first.cells):
        below = [row.cells[index] for row in rest[:SAMPLE_ROWS] if index < len(row.cells)]
        if cell and not is_number(cell):
            odd_words += 2 * sum(map(is_number, below)) > len(below)
            recurring += cell in below
    numbers = sum(map(is_number, cells))
    # One word among numbers is more likely a bad cell, which should be reported.
    return odd_words > 1 or not (numbers or (recurring and not odd_words))
