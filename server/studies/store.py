"""A study's folder. Its SQLite file holds the plan and a row for each finished run."""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self

from ..sim.errors import InputError
from .plan import Study
from .worker import Finished

FORMAT_VERSION = 1
DATABASE = "study.sqlite"
RESULTS, HISTORY, REPORT = "results.csv", "history.csv", "report.html"

_SCHEMA = (
    "CREATE TABLE study (plan TEXT NOT NULL, metrics TEXT NOT NULL, version TEXT NOT NULL)",
    """CREATE TABLE runs (
        number INTEGER PRIMARY KEY, seconds REAL NOT NULL, error TEXT, clock INTEGER, step INTEGER,
        stopped TEXT, hash TEXT, metrics BLOB, history BLOB, cell INTEGER NOT NULL)""",
    "CREATE INDEX runs_by_cell ON runs (cell, number)",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_NOT_A_STUDY = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")
_INCIDENTAL = ("table_options", "data")
_WITHOUT_HISTORY = ", ".join(Finished._fields[:-1])


class StorageError(InputError):
    """The disk is full, or the folder cannot be used."""

    def __init__(self, folder: Path, cause: OSError | sqlite3.Error) -> None:
        self.cause = cause.strerror if isinstance(cause, OSError) else str(cause)
        super().__init__(f"Cannot store results in {folder}: {self.cause}")


class Store:
    """For one thread. Any number of stores may have the same folder open."""

    def __init__(self, folder: Path, study: Study | None = None) -> None:
        """Open the folder's study. Given a plan, start it there or check that it is the same."""
        self.folder = folder
        with ExitStack() as on_failure:
            try:
                self._database = on_failure.enter_context(closing(_connect(folder, study)))
                self._read_plan(study)
            except (OSError, sqlite3.Error) as error:
                if getattr(error, "sqlite_errorname", "") in _NOT_A_STUDY:
                    raise InputError(f"Cannot use {folder / DATABASE}: {error}") from None
                raise StorageError(folder, error) from None
            on_failure.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def add(self, results: Iterable[Finished]) -> None:
        rows = [(*result, self.study.locate(result.number)[0]) for result in results]
        try:
            with self._database:
                self._database.executemany(
                    "INSERT OR IGNORE INTO runs VALUES (?,?,?,?,?,?,?,?,?,?)", rows
                )
        except sqlite3.OperationalError as error:
            raise StorageError(self.folder, error) from None

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Within it, runs that others add stay unseen, so that all figures are of the same runs."""
        with self._database:
            self._database.execute("BEGIN")
            yield

    def count(self) -> int:
        return int(self._one("SELECT count(*) FROM runs"))

    def seconds(self) -> float:
        return float(self._one("SELECT total(seconds) FROM runs"))

    def missing(self) -> Iterator[int]:
        for start in range(0, self.study.size, 1000):
            span = range(start, min(start + 1000, self.study.size))
            query = "SELECT number FROM runs WHERE number BETWEEN ? AND ?"
            present = {number for (number,) in self._database.execute(query, (start, span[-1]))}
            yield from (number for number in span if number not in present)

    def get(self, number: int) -> Finished | None:
        return next(self._select(f"{_WITHOUT_HISTORY} FROM runs WHERE number = ?", number), None)

    def failures(self, most: int) -> tuple[int, list[Finished]]:
        """How many runs failed, and the first few."""
        failed = "FROM runs WHERE error IS NOT NULL"
        examples = self._select(f"{_WITHOUT_HISTORY} {failed} ORDER BY number LIMIT ?", most)
        return int(self._one(f"SELECT count(*) {failed}")), list(examples)

    def first_runs(self, most: int) -> Iterator[Finished]:
        return self._select(f"{_WITHOUT_HISTORY} FROM runs ORDER BY number LIMIT ?", most)

    def runs(self, cell: int, *, with_history: bool = False) -> Iterator[Finished]:
        """One cell's runs, in order of seed."""
        columns = ", ".join(Finished._fields) if with_history else _WITHOUT_HISTORY
        return self._select(f"{columns} FROM runs WHERE cell = ? ORDER BY number", cell)

    def _select(self, query: str, *values: int) -> Iterator[Finished]:
        return (Finished(*row) for row in self._database.execute(f"SELECT {query}", values))

    def _one(self, query: str) -> Any:
        return self._database.execute(query).fetchone()[0]

    def _read_plan(self, wanted: Study | None) -> None:
        database = self._database
        # A commit then costs no disk sync, survives kill -9, and never makes a reader wait.
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = NORMAL")
        if wanted is not None:
            with database:
                database.execute("BEGIN IMMEDIATE")
                if not self._one("SELECT count(*) FROM sqlite_master"):
                    for statement in _SCHEMA:
                        database.execute(statement)
                    metrics = json.dumps(list(wanted.model_class.metric_help))
                    row = (wanted.model_dump_json(), metrics, version("forethought"))
                    database.execute("INSERT INTO study VALUES (?, ?, ?)", row)
        if self._one("PRAGMA user_version") > FORMAT_VERSION:
            raise InputError(f"{self.folder} holds a study from a newer Forethought; upgrade")
        plan, metrics, self.version = database.execute("SELECT * FROM study").fetchone()
        self.study = Study.parse(json.loads(plan))
        self.metric_names: list[str] = json.loads(metrics)
        if wanted is None:
            return
        if difference := self._difference_from(wanted):
            raise InputError(
                f"{self.folder} holds a different study ({difference}); choose another folder"
            )
        self.study = wanted  # With its data, which is not stored.

    def _difference_from(self, wanted: Study) -> str | None:
        defaults = wanted.model_class.parameter_type().model_dump()
        for name in (name for name in Study.model_fields if name not in _INCIDENTAL):
            here, there = getattr(self.study, name), getattr(wanted, name)
            if name == "settings":  # A parameter that is newer than the study had its default.
                here, there = defaults | here, defaults | there
            if here != there or (name == "vary" and list(here) != list(there)):
                return f"it differs in {name}: {self.study.command(str(self.folder))}"
        if not wanted.model_class.metric_help.keys() >= set(self.metric_names):
            return f"it has the metrics of Forethought {self.version}"
        return None


def _connect(folder: Path, study: Study | None) -> sqlite3.Connection:
    path = folder / DATABASE
    if not path.exists():
        _prepare_folder(folder, study)
    elif not (os.access(folder, os.W_OK) or (folder / f"{DATABASE}-wal").exists()):
        # Even to read, SQLite would make its side files.
        return sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
    return sqlite3.connect(path, timeout=30)


def _prepare_folder(folder: Path, study: Study | None) -> None:
    if study is None:
        raise InputError(f"{folder} holds no study")
    for name in (RESULTS, HISTORY, REPORT):
        if (folder / name).exists():
            raise InputError(f"{folder / name} would be overwritten; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
