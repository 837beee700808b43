"""A user's own table, on its way to becoming a run's data."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from ..runs.run import Run
from ..sim.errors import InputError
from ..sim.model import Model, Reading, Table
from ..sim.state import Arrays
from .csv_export import write_rows

MAX_TABLE_BYTES = 100 << 20
TABLE_TOO_LARGE = f"A table may be at most {MAX_TABLE_BYTES >> 20} MB; this is larger"


class Frame(Protocol):
    """A pandas or Polars DataFrame."""

    @property
    def columns(self) -> Any: ...


TableSource = str | os.PathLike[str] | bytes
# With tabs, a comma in a cell needs no quoting.
_AS_WRITTEN = {"separator": "tab", "encoding": "utf-8", "header": "yes", "first_row": 1}


def as_file(
    source: TableSource | Frame | None, options: Mapping[str, object] | None
) -> tuple[TableSource | None, Mapping[str, object] | None]:
    """A frame writes itself as text, so that it is read like any other table."""
    if source is None or isinstance(source, str | os.PathLike | bytes):
        return source, options
    frame: Any = source
    if hasattr(frame, "columns") and hasattr(frame, "write_csv"):
        text = frame.write_csv(separator="\t")
    elif hasattr(frame, "columns") and hasattr(frame, "to_csv"):
        merely_counts = frame.index.name is None and frame.index.dtype.kind in "iu"
        text = frame.to_csv(sep="\t", index=not merely_counts)
    else:
        wanted = "a path, a file's bytes, or a pandas or Polars DataFrame"
        raise InputError(f"A table should be {wanted} (got {type(source).__name__})")
    return text.encode(), {**_AS_WRITTEN, "decimal": "point", **(options or {})}


def content_of(source: TableSource) -> bytes:
    if not isinstance(source, bytes):
        with Path(source).open("rb") as file:
            source = file.read(MAX_TABLE_BYTES + 1)
    if len(source) > MAX_TABLE_BYTES:
        raise InputError(TABLE_TOO_LARGE)
    return source


def read_table(
    model_class: type[Model[Any]], content: bytes, options: Mapping[str, object]
) -> Reading:
    if model_class.table_reader is None:
        raise InputError(f"The model '{model_class.name}' takes no table of patterns")
    return model_class.table_reader(content, options)


def load_table(
    model_class: type[Model[Any]], source: TableSource | None, options: Mapping[str, object] | None
) -> Reading:
    """From a path or a file's bytes. Without a source there is no data, and nothing to preview."""
    if source is None:
        if options:
            raise InputError("Options for reading a table need a table of patterns")
        return Reading({}, {}, None)
    reading = read_table(model_class, content_of(source), options or {})
    if reading.problem:
        raise InputError(reading.problem)
    return reading


def predictions(run: Run) -> Table:
    """For the patterns that the run has."""
    return run.model.table_answers(None, {}, {})


def as_csv(table: Table) -> str:
    text = io.StringIO()
    write_rows(text, [table.header, *table.rows])
    return text.getvalue()


def settings_for(
    model_class: type[Model[Any]], data: Arrays, settings: Mapping[str, object]
) -> dict[str, object]:
    """The settings, and those that put the data to use."""
    if not data:
        return dict(settings)
    merged = {**model_class.table_settings, **settings}
    if not model_class.uses_table(model_class.parameter_type.parse(merged)):
        needed = ", ".join(f"{name}={value}" for name, value in model_class.table_settings.items())
        raise InputError(f"A table of patterns needs {needed}, or it would be left unused")
    return merged
