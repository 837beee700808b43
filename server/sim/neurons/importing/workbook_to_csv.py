"""A program: reads a workbook, and writes a line of JSON about its sheets, then one as CSV.

It has a process of its own because calamine makes room for every cell between the first and the
last. A tiny file can ask for all the memory there is, and that ends the process that reads it.
"""

import csv
import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_CHARACTERS = 150 << 20


def choose_sheet(book: CalamineWorkbook, names: list[str], wanted: str) -> str | None:
    if wanted:
        return next((name for name in names if name.strip().lower() == wanted), None)
    if len(names) == 1:
        return names[0]
    sheets = map(book.get_sheet_by_name, names)
    tables = (sheet.name for sheet in sheets if min(sheet.height, sheet.width) > 1)
    return next(tables, names[0] if names else None)


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return " ".join(str(cell).split())


def main() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[2]),) * 2)
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    names = [sheet.name for sheet in sheets]
    name = choose_sheet(book, names, json.loads(sys.argv[1]))
    with io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", newline="") as output:
        print(json.dumps([names, name]), file=output)
        rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False) if name else []
        writer, written = csv.writer(output), 0
        for row in rows:
            written += writer.writerow(map(cell_text, row))
            if written > MAX_CHARACTERS:
                sys.exit("Too large")


if __name__ == "__main__":
    main()
