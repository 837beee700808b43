"""Runs a study from start to report, for the command line and for Python."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from html import escape
from importlib import import_module
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from ..console import progress_bar
from ..formats.data_frames import Columns, columns_of, pandas_frame, polars_frame
from ..sim.errors import InputError, unknown
from .dispatch import dispatch
from .plan import Study
from .rows import history_columns, result_rows
from .store import REPORT, RESULTS, Store

if TYPE_CHECKING:
    from .engines import Engine


@dataclass(frozen=True)
class Results:
    """A study's folder. Iterating gives a dictionary for each run, as in `results.csv`."""

    folder: Path

    @property
    def csv(self) -> Path:
        return self.folder / RESULTS

    @property
    def report(self) -> Path:
        return self.folder / REPORT

    def __iter__(self) -> Iterator[dict[str, object]]:
        with Store(self.folder) as store:
            rows = result_rows(store)
            header = list(map(str, next(rows)))
            yield from (dict(zip(header, row, strict=True)) for row in rows)

    def to_pandas(self, table: str = "results") -> Any:
        """The `results` or the `history`, with the columns of their CSV files."""
        return pandas_frame(self._columns(table))

    def to_polars(self, table: str = "results") -> Any:
        """As `to_pandas`."""
        return polars_frame(self._columns(table))

    def _columns(self, table: str) -> Columns:
        with Store(self.folder) as store, store.snapshot():
            if table == "results":
                rows = result_rows(store)
                return columns_of(next(rows), rows)
            if table != "history":
                raise unknown("table", table, ["results", "history"])
            if not store.study.every:
                raise InputError("This study kept no history; run one with every=1, or every=N")
            return history_columns(store)

    def _repr_html_(self) -> str:
        page = escape(self.report.read_text(encoding="utf-8"))
        return f'<iframe srcdoc="{page}" width="100%" height="800" style="border: 0"></iframe>'


def run_study(study: Study, folder: Path, engine: Engine, label: str = "Runs") -> Results:
    """Do the runs that the folder lacks. On Ctrl-C, report on those that are done."""
    # SciPy takes a second to import. That can happen while the workers are busy.
    importing = Thread(target=import_module, args=(".report", __package__))
    with Store(folder, study) as store:
        if already := store.count():
            print(f"{folder} already holds {already:,} of {study.size:,} runs.", file=sys.stderr)
        try:
            with progress_bar() as bar, closing(dispatch(store, engine)) as counts:
                task = bar.add_task(label, total=study.size, completed=already)
                for count in counts:
                    if count > already and importing.ident is None:
                        importing.start()
                    bar.update(task, completed=count)
        except KeyboardInterrupt:
            engine.close()
            _write_outputs(store)
            raise
        _write_outputs(store)
    return Results(folder)


def _write_outputs(store: Store) -> None:
    from .report import write_outputs

    write_outputs(store)
