"""A study's output files, and the part of its report that the live page shows too."""

from __future__ import annotations

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...formats.csv_export import write_rows
from ...formats.writing import replacing
from ...runs.recipe import as_text
from ..rows import history_rows, result_rows
from ..store import HISTORY, REPORT, RESULTS, StorageError, Store
from .findings import Findings

MAX_FAILURES_LISTED = 20
MAX_RUNS_LISTED = 1000

_templates = Environment(
    loader=PackageLoader("forethought.templates", "studies"),
    autoescape=True,
    undefined=StrictUndefined,
)
_templates.filters.update(as_text=as_text, count="{:,}".format)


def findings_html(store: Store, link: Callable[[int], str] | None = None) -> str:
    """`link` gives the address that replays a run."""
    return _templates.get_template("findings.html").render(
        findings=Findings(store, link),
        failures=store.failures(MAX_FAILURES_LISTED),
        runs=list(store.first_runs(MAX_RUNS_LISTED)) if link else [],
        link=link,
        study=store.study,
        version=store.version,
        finished=store.count(),
    )


def write_outputs(store: Store) -> None:
    for name in (RESULTS, *([HISTORY] if store.study.every else []), REPORT):
        write_output(store, name)


def write_output(store: Store, name: str) -> Path:
    path = store.folder / name
    try:
        with (
            store.snapshot(),
            replacing(path) as partial,
            partial.open("w", encoding="utf-8", newline="") as file,
        ):
            if name == REPORT:
                file.write(_report(store))
            else:
                write_rows(file, {RESULTS: result_rows, HISTORY: history_rows}[name](store))
    except OSError as error:
        raise StorageError(store.folder, error) from None
    return path


def _report(store: Store) -> str:
    static = files("forethought.static")
    names = (
        "core/theme.css",
        "studies/results.css",
        f"{store.study.model_class.page_folder}/colours.css",
    )
    sheets = [sheet for sheet in map(static.joinpath, names) if sheet.is_file()]
    return _templates.get_template("report.html").render(
        study=store.study,
        style="".join(sheet.read_text("utf-8") for sheet in sheets),
        findings=findings_html(store),
    )
