"""Hands a study's missing runs to an engine, and stores each result as it arrives."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from itertools import islice
from time import monotonic
from typing import TYPE_CHECKING

from ..live.warm_up import prepare
from ..sim.errors import InputError
from .store import Store
from .worker import BATCH_SECONDS, Batch, Finished, Job
from .worker_code import Code

if TYPE_CHECKING:
    from .engines import Engine

MAX_BATCH = 64
# A run that takes its worker down this often, with no other run beside it, is recorded as failed.
MAX_LONE_CRASHES = 3
HEARTBEAT_SECONDS = 0.2


def dispatch(store: Store, engine: Engine) -> Generator[int, None, None]:
    """Yields the number of stored runs, several times a second. Stop iterating to stop."""
    yield store.count()
    if store.count() < store.study.size:
        store.study.require_same_code()
        prepare(store.study.model_class.name)  # Once here, rather than in every worker.
        yield from _Dispatcher(store, engine).run()


class _Dispatcher:
    def __init__(self, store: Store, engine: Engine) -> None:
        self._store, self._engine = store, engine
        self._code = Code.of(store.study.model_class)
        self._missing = store.missing()
        self._returned: deque[int] = deque()
        self._suspects: deque[int] = deque()
        self._crashes: Counter[int] = Counter()
        self._under_way: dict[Future[list[Finished]], list[int]] = {}
        self._stored = store.count()
        self._typical_seconds = BATCH_SECONDS
        self._isolating = False

    def run(self) -> Iterator[int]:
        capacity, counted_at = self._engine.capacity(), monotonic()
        while self._fill(2 * capacity + 1):
            for future in wait(self._under_way, HEARTBEAT_SECONDS, FIRST_COMPLETED).done:
                self._collect(future, self._under_way.pop(future))
            if monotonic() - counted_at > 2:
                capacity, counted_at = self._engine.capacity(), monotonic()
            yield self._stored

    def _fill(self, places: int) -> bool:
        """Keep a batch waiting behind each worker, and say whether anything is under way."""
        if not self._under_way:
            self._isolating = bool(self._suspects)
            if self._isolating:
                self._submit([self._suspects.popleft()])
        while len(self._under_way) < places and not (self._suspects or self._isolating):
            size = int(min(max(BATCH_SECONDS / 2 / self._typical_seconds, 1), MAX_BATCH))
            numbers = [self._returned.popleft() for _ in range(min(size, len(self._returned)))]
            numbers += islice(self._missing, size - len(numbers))
            if not numbers:
                break
            self._submit(numbers)
        return bool(self._under_way)

    def _submit(self, numbers: list[int]) -> None:
        study, metrics = self._store.study, self._store.metric_names
        places = zip(numbers, map(study.locate, numbers), strict=True)
        jobs = [Job(number, seed, study.parameters(cell)) for number, (cell, seed) in places]
        batch = Batch(self._code, study.steps, study.every, study.at, metrics, study.data, jobs)
        self._under_way[self._engine.submit(batch)] = numbers

    def _collect(self, future: Future[list[Finished]], numbers: list[int]) -> None:
        try:
            results = future.result()
        except CancelledError:
            raise InputError("The scheduler was lost; the same command resumes the study") from None
        except self._engine.lost_worker:
            self._blame(numbers)
            return
        self._keep(results)
        self._returned.extend(numbers[len(results) :])
        slowest = max(1e-6, *(result.seconds for result in results))
        self._typical_seconds = max(slowest, 0.7 * self._typical_seconds)

    def _blame(self, numbers: list[int]) -> None:
        """A dead worker fails every batch in its pool, so each run is tried again on its own."""
        for number in numbers:
            self._crashes[number] += self._isolating
            if self._crashes[number] < MAX_LONE_CRASHES:
                self._suspects.append(number)
            else:
                error = f"Its worker died {MAX_LONE_CRASHES} times, perhaps for lack of memory"
                self._keep([Finished(number, error=error)])

    def _keep(self, results: list[Finished]) -> None:
        self._store.add(results)
        self._stored += len(results)
