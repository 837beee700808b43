"""A study's folder. Its SQLite file holds the plan and a row for each finished run.

The plan is the one last asked for. Runs that have no place in it are set aside, under the plan that
numbered them, until a later plan asks for them again.
"""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import lru_cache
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any, Self

from ..sim.errors import InputError
from .growing import difference, difference_in_runs, renumbering
from .plan import Study
from .worker import Finished

FORMAT_VERSION = 2
DATABASE = "study.sqlite"
RESULTS, HISTORY, REPORT = "results.csv", "history.csv", "report.html"

_FIRST_SCHEMA = (
    "CREATE TABLE study (plan TEXT NOT NULL, metrics TEXT NOT NULL, version TEXT NOT NULL)",
    """CREATE TABLE runs (
        number INTEGER PRIMARY KEY, seconds REAL NOT NULL, error TEXT, clock INTEGER, step INTEGER,
        stopped TEXT, hash TEXT, metrics BLOB, history BLOB, cell INTEGER NOT NULL)""",
    "CREATE INDEX runs_by_cell ON runs (cell, number)",
)
_TO_VERSION_2 = (
    "CREATE TABLE earlier_plans (id INTEGER PRIMARY KEY, plan TEXT NOT NULL)",
    "CREATE TABLE set_aside AS SELECT 0 AS plan, * FROM runs WHERE false",
    "CREATE INDEX set_aside_by_plan ON set_aside (plan)",
    "PRAGMA user_version = 2",
)
_NOT_A_STUDY = ("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")
_WITHOUT_HISTORY = ", ".join(Finished._fields[:-1])


class StorageError(InputError):
    """The disk is full, or the folder cannot be used."""

    def __init__(self, folder: Path, cause: OSError | sqlite3.Error) -> None:
        self.cause = cause.strerror if isinstance(cause, OSError) else str(cause)
        super().__init__(f"Cannot store results in {folder}: {self.cause}")


class Store:
    """For one thread. Any number of stores may have the same folder open."""

    study: Study

    def __init__(self, folder: Path, study: Study | None = None) -> None:
        """Open the folder's study. Given a plan, start it there, or resume or grow it."""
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
            with self._transaction("BEGIN IMMEDIATE"):
                self._database.executemany(
                    "INSERT OR IGNORE INTO runs VALUES (?,?,?,?,?,?,?,?,?,?)", rows
                )
        except sqlite3.OperationalError as error:
            raise StorageError(self.folder, error) from None

    def copy_from(self, other: Store) -> None:
        """Take the runs of another folder that this study asks for too."""
        if difference_in_runs(other.study, self.study) or other.metric_names != self.metric_names:
            return
        renumbered = renumbering(other.study, self.study)
        runs = other._select(f"{', '.join(Finished._fields)} FROM runs WHERE error IS NULL")
        places = ((run, renumbered(run.number)) for run in runs)
        wanted = (run._replace(number=number) for run, number in places if number is not None)
        while some := list(islice(wanted, 100)):
            self.add(some)

    def snapshot(self) -> AbstractContextManager[None]:
        """Within it, runs that others add stay unseen, so that all figures are of the same runs."""
        return self._transaction("BEGIN")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._database:
            self._database.execute(begin)
            if self._one("SELECT plan FROM study") != self._plan_text:
                raise InputError(
                    f"Another command has given {self.folder} other seeds or values; run one at a"
                    " time. The finished runs are stored"
                )
            yield

    def count_set_aside(self) -> int:
        is_older = self._one("PRAGMA user_version") < 2
        return 0 if is_older else int(self._one("SELECT count(*) FROM set_aside"))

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
        if wanted is None:
            self._load()
            return
        with database:
            database.execute("BEGIN IMMEDIATE")
            if not self._one("SELECT count(*) FROM sqlite_master"):
                for statement in (*_FIRST_SCHEMA, *_TO_VERSION_2):
                    database.execute(statement)
                metrics = json.dumps(list(wanted.model_class.metric_help))
                row = (wanted.model_dump_json(), metrics, version("forethought"))
                database.execute("INSERT INTO study VALUES (?, ?, ?)", row)
            self._load()
            self._require_room_for(wanted)
            if (self.study.seeds, [*self.study.vary.items()]) != (
                wanted.seeds,
                [*wanted.vary.items()],
            ):
                self._change_plan(wanted)
        self.study = wanted  # With its data, which is not stored.

    def _load(self) -> None:
        if self._one("PRAGMA user_version") > FORMAT_VERSION:
            raise InputError(f"{self.folder} holds a study from a newer Forethought; upgrade")
        row = self._database.execute("SELECT * FROM study").fetchone()
        self._plan_text, metrics, self.version = row
        self.study = Study.parse(json.loads(self._plan_text))
        self.metric_names: list[str] = json.loads(metrics)

    def _require_room_for(self, wanted: Study) -> None:
        name = difference(self.study, wanted)
        if name == "source":
            raise InputError(
                f"The code of '{wanted.model}' has changed since the study in {self.folder} began,"
                " so old and new runs would not be of one model; undo the change, or choose another"
                " folder"
            )
        if name == "model":
            reason = f"it is of the model '{self.study.model}'"
        elif name:
            reason = f"it differs in {name}: {self.study.command(str(self.folder))}"
        elif not wanted.model_class.metric_help.keys() >= set(self.metric_names):
            reason = f"it has the metrics of Forethought {self.version}"
        else:
            return
        raise InputError(f"{self.folder} holds a different study ({reason}); choose another folder")

    def _change_plan(self, wanted: Study) -> None:
        """Set every run aside, and take back those that the new plan asks for."""
        execute = self._database.execute
        for statement in _TO_VERSION_2 if self._one("PRAGMA user_version") < 2 else ():
            execute(statement)
        latest = execute("INSERT INTO earlier_plans (plan) SELECT plan FROM study").lastrowid
        execute("INSERT INTO set_aside SELECT ?, * FROM runs", (latest,))
        execute("DELETE FROM runs")
        for plan, text in execute("SELECT * FROM earlier_plans").fetchall():
            renumbered = renumbering(Study.parse(json.loads(text)), wanted)
            self._database.create_function("renumbered", 1, lru_cache(1)(renumbered))
            asked = f"FROM set_aside WHERE plan = {plan} AND renumbered(number) IS NOT NULL"
            execute(
                f"INSERT INTO runs SELECT renumbered(number), {', '.join(Finished._fields[1:])},"
                f" renumbered(number) % {len(wanted.cells)} {asked}"
            )
            execute(f"DELETE {asked}")
        execute("DELETE FROM earlier_plans WHERE id NOT IN (SELECT plan FROM set_aside)")
        row = (wanted.model_dump_json(), version("forethought"))
        execute("UPDATE study SET plan = ?, version = ?", row)
        self._load()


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
