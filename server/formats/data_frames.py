"""Tables as pandas or Polars data frames. Neither library is needed until it is asked for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ..sim.errors import InputError

Columns = Mapping[str, Any]


def columns_of(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Columns:
    columns: list[list[object]] = [[] for _ in header]
    for row in rows:
        for column, value in zip(columns, row, strict=True):
            column.append(value)
    return dict(zip(map(str, header), columns, strict=True))


def pandas_frame(columns: Columns) -> Any:
    return _library("pandas").DataFrame(columns)


def polars_frame(columns: Columns) -> Any:
    """An undefined metric is null, which Polars leaves out of a mean, as pandas does with NaN."""
    return _library("polars").DataFrame(columns, strict=False).fill_nan(None)


def _library(name: str) -> Any:
    if not find_spec(name):
        raise InputError(f"This data frame needs {name}: pip install {name}")
    return import_module(name)
