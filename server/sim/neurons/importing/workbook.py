"""One sheet of a workbook, as CSV."""

from __future__ import annotations

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError, unknown

MAX_UNPACKED_BYTES = 1 << 30
# A sheet of a few repeated values packs about 100 to 1.
MAX_PACKING = 300
MAX_SECONDS = 120
# For the converter, by the file's size, so that a tiny one cannot take a small host's memory.
LEAST_MEMORY_BYTES, MAX_MEMORY_BYTES = 192 << 20, 2 << 30

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SIGNATURES = _ZIP, _OLD_EXCEL
_CONVERTER = Path(__file__).with_name("workbook_to_csv.py")
_UNREADABLE = (
    "This workbook cannot be opened: it is damaged, has a password, or has cells spread over too"
    " large an area; save the sheet as CSV"
)


class Workbook(NamedTuple):
    sheets: list[str]
    sheet: str
    text: str


def open_workbook(content: bytes, wanted: str) -> Workbook | None:
    """None for a file of another kind. By default, the first sheet that holds a table."""
    if not content.startswith(SIGNATURES):
        if wanted:
            raise InputError("Only a workbook has sheets to choose from")
        return None
    try:
        size = _unpacked_size(content) if content.startswith(_ZIP) else 3 * len(content)
        memory = min(LEAST_MEMORY_BYTES + 10 * size, MAX_MEMORY_BYTES)
        command = [sys.executable, "-P", str(_CONVERTER), json.dumps(wanted[:200]), str(memory)]
        output = subprocess.run(
            command, input=content, capture_output=True, timeout=MAX_SECONDS, check=True
        ).stdout
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError, subprocess.SubprocessError):
        raise InputError(_UNREADABLE) from None
    names, _, text = output.decode().partition("\n")
    sheets, sheet = json.loads(names)
    if sheet is None:
        raise unknown("sheet", wanted, sheets) if wanted else InputError("The workbook is empty")
    return Workbook(sheets, sheet, text)


def _unpacked_size(content: bytes) -> int:
    """A file that understates it meets the converter's limits of memory and time instead."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(member.file_size for member in archive.infolist())
    most = min(MAX_UNPACKED_BYTES, max(MAX_PACKING * len(content), 20 << 20))
    if size > most:
        raise InputError(
            f"This workbook unpacks to {size >> 20:,} MB, and the limit for a file of its size"
            f" is {most >> 20:,} MB; save the sheet as CSV"
        )
    return size
