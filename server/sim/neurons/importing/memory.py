"""The memory that reading a table will take, reckoned before it is read."""

from __future__ import annotations

import io
import re
import zipfile
from collections import Counter
from contextlib import suppress

from ..patterns import MAX_CELLS, MAX_PATTERNS
from .workbook import SIGNATURES

SAMPLE_BYTES = 64 << 10


def bytes_to_read(content: bytes) -> int:
    """A generous estimate, by measurement: `python -m benchmarks.load tables` checks it."""
    if content.startswith(SIGNATURES):
        cells = _workbook_cells(content)
        characters, rows, inputs = len(content) + 12 * cells, cells // 4, 4 * cells
    else:
        characters, rows = len(content), max(map(content.count, b"\r\n")) + 1
        cells = rows + max(map(content.count, b",;\t| "))
        inputs = cells + rows * _classes(content[:SAMPLE_BYTES])
    rows, cells, inputs = min(rows, MAX_PATTERNS), min(cells, MAX_CELLS), min(inputs, MAX_CELLS)
    return 300 * rows + 70 * cells + max(7 * characters, 3 * characters + 20 * inputs)


def _workbook_cells(content: bytes) -> int:
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
        return sum(member.file_size for member in members) // 30
    return len(content) // 6


def _classes(sample: bytes) -> int:
    """Each word that recurs becomes an input."""
    cells = Counter(re.split(rb"[,;\t|\r\n]", sample))
    return sum(count > 1 and bool(cell.strip(b'0123456789.+-" ')) for cell, count in cells.items())
