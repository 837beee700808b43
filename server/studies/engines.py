"""Where batches run: in processes on this machine, or on a Dask cluster."""

from __future__ import annotations

import os
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from typing import Protocol

import loky
import psutil

from ..live.warm_up import give_way
from ..sim.errors import InputError, quoted
from .worker import Batch, Finished, run_batch

MAX_WORKERS = 1024


class Engine(Protocol):
    lost_worker: type[Exception]
    """What a batch raises when its worker died."""

    def capacity(self) -> int:
        """How many batches can run at once."""

    def submit(self, batch: Batch) -> Future[list[Finished]]: ...

    def close(self) -> None:
        """Stop at once, abandoning what is under way."""


def choose_engine(workers: int | None, scheduler: str | None) -> Engine:
    if scheduler is not None and workers is not None:
        raise InputError("Give a number of workers or a scheduler, not both")
    return LocalEngine(workers) if scheduler is None else DaskEngine(scheduler)


class LocalEngine:
    """On loky: the standard pool would run a user's script again in each worker."""

    lost_worker: type[Exception] = BrokenExecutor

    def __init__(self, workers: int | None, *, in_background: bool = False) -> None:
        self._workers: int = loky.cpu_count() if workers is None else workers
        if self._workers not in range(1, MAX_WORKERS + 1):
            raise InputError(f"Workers should number 1 to {MAX_WORKERS} (got {quoted(workers)})")
        self._in_background = in_background
        self._pool = self._new_pool()

    def capacity(self) -> int:
        return self._workers

    def submit(self, batch: Batch) -> Future[list[Finished]]:
        try:
            future: Future[list[Finished]] = self._pool.submit(run_batch, batch)
        except BrokenExecutor:
            self.close()
            self._pool = self._new_pool()
            future = self._pool.submit(run_batch, batch)
        return future

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)

    def _new_pool(self) -> loky.ProcessPoolExecutor:
        return loky.ProcessPoolExecutor(
            self._workers, initializer=_start_worker, initargs=(os.getpid(), self._in_background)
        )


def _start_worker(parent: int, in_background: bool) -> None:
    def end_with_parent() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=end_with_parent, daemon=True).start()
    if in_background:
        give_way()


class DaskEngine:
    def __init__(self, address: str) -> None:
        if not find_spec("distributed"):
            raise InputError("A scheduler needs Dask; install Forethought's 'dask' extra")
        from distributed import Client, KilledWorker

        self.lost_worker: type[Exception] = KilledWorker
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot reach a scheduler at {quoted(address)}: {error}") from None
        self._executor: Executor = self._client.get_executor(pure=False)
        try:
            self._check_cluster()
        except BaseException:
            self.close()
            raise

    def _check_cluster(self) -> None:
        """Python's versions come first: code sent to another version can crash its process."""
        versions = self._client.get_versions()
        members = {f"The worker {name}": each for name, each in versions["workers"].items()}
        ours = "{}.{}".format(*sys.version_info)
        for member, found in {"The scheduler": versions["scheduler"], **members}.items():
            if (theirs := ".".join(found["host"]["python"].split(".")[:2])) != ours:
                raise InputError(
                    f"{member} runs Python {theirs}, and this machine {ours}; Dask needs the same"
                    " version everywhere"
                )
        for worker, found in self._client.run(version, "forethought", on_error="return").items():
            if isinstance(found, Exception):
                raise InputError(f"Forethought is not installed on the worker {worker}")

    def capacity(self) -> int:
        # At least one, so that work waits at the scheduler for workers that are still to come.
        return max(1, sum(self._client.nthreads().values()))

    def submit(self, batch: Batch) -> Future[list[Finished]]:
        return self._executor.submit(run_batch, batch)

    def close(self) -> None:
        self._client.close()
