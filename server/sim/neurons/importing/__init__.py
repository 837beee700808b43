"""Reads a user's table, as spreadsheets save it, into patterns."""

from __future__ import annotations

from collections.abc import Mapping

from ...errors import InputError
from ...model import Reading
from .columns import columns_of
from .encoding import encode
from .options import Options
from .preview import describe, summary
from .roles import assign_roles
from .sheet import read_sheet
from .workbook import open_workbook


def read_patterns(content: bytes, corrections: Mapping[str, object]) -> Reading:
    """As much is previewed as could be read, so that the user can correct the rest."""
    preview: dict[str, object] = {}
    try:
        options = Options.parse(corrections)
        workbook = open_workbook(content, options.sheet)
        if workbook:
            preview |= {"sheets": workbook.sheets, "sheet": workbook.sheet}
        sheet = read_sheet(workbook or content, options)
        columns = columns_of(sheet, options)
        assign_roles(columns, options)
        preview |= describe(columns)
        patterns, layout, rows = encode(columns, options)
    except InputError as error:
        return Reading({}, preview, str(error))
    preview["summary"] = summary(workbook, sheet, columns, patterns, layout)
    return Reading(patterns.as_data(), preview, None, layout.as_data(rows))
