"""Reads a user's table, as spreadsheets save it, into patterns."""

from __future__ import annotations

from collections.abc import Mapping

from ...errors import InputError
from ...model import Reading
from .columns import assign_roles, columns_of
from .encoding import patterns_of
from .options import Options
from .preview import describe_columns, describe_sheet, summary
from .sheet import read_sheet


def read_patterns(content: bytes, corrections: Mapping[str, object]) -> Reading:
    """As much is previewed as could be read, so that the user can correct the rest."""
    preview: dict[str, object] = {}
    try:
        options = Options.parse(corrections)
        sheet = read_sheet(content, options)
        preview |= describe_sheet(sheet)
        columns = assign_roles(columns_of(sheet, options), options)
        preview |= describe_columns(columns)
        patterns = patterns_of(columns, options)
    except InputError as error:
        return Reading({}, preview, str(error))
    return Reading(
        patterns.as_data(), preview | {"summary": summary(sheet, columns, patterns)}, None
    )
