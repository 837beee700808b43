"""Keeps a server's experiments, and the work done on them, within its memory limit."""

from __future__ import annotations

import ctypes
import gc
import platform
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..sim.errors import InputError
from ..sim.state import Arrays
from .checkpoints import BUDGET_BYTES
from .experiment import Experiment, bytes_needed
from .limits import Limits, ServerFullError, TooLargeError
from .recipe import Recipe

# Saving, editing or restarting an experiment takes up to this many times its size, for a moment.
HEADROOM = 1.5
CHECKPOINTS_SHARE = 1 / 4
# On a hosted copy: what one browser may hold, and what one address may hold in large experiments.
VISITOR_SHARE = 1 / 3
LARGE_SHARE = 1 / 32
WORTH_GIVING_BACK = 8 << 20

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_MMAP_THRESHOLD = -3


class Holder(NamedTuple):
    address: str
    browser: str


@dataclass(eq=False)
class Claim:
    holder: Holder | None
    nbytes: int = 0
    runs: int = 0
    admitted_bytes: int = 0


class Memory:
    """An experiment counts for as long as it exists, whoever holds it."""

    def __init__(self, limits: Limits, hosted: bool, free_idle: Callable[[], bool]) -> None:
        """`free_idle` lets go of one thing that nobody is using, if there is one."""
        self._limits = limits
        self._total = limits.memory_mb << 20
        self._hosted = hosted
        self._free_idle = free_idle
        self._kept: WeakKeyDictionary[object, Claim] = WeakKeyDictionary()
        self._lock = threading.Lock()
        self._peak = 0
        self._checkpoint_bytes = BUDGET_BYTES
        self._is_short = False
        if _GLIBC:
            # Or glibc learns to keep ever larger blocks for each thread, and never returns them.
            _GLIBC.mallopt(_M_MMAP_THRESHOLD, 256 << 10)

    @property
    def largest_experiment(self) -> int:
        return int(self._total * min(1 / (1 + HEADROOM), VISITOR_SHARE if self._hosted else 1))

    def start(
        self, recipe: Recipe, data: Arrays, holder: Holder | None, instead_of: object = None
    ) -> Experiment:
        """What cannot fit is refused before it is built."""
        with self.reserve(holder, bytes_needed(recipe, data), len(recipe.runs), instead_of):
            return self.keep(Experiment.start(recipe, data), holder)

    def copy(
        self, experiment: Experiment, holder: Holder | None, instead_of: object = None
    ) -> Experiment:
        with self.reserve(holder, experiment.footprint, len(experiment.runs), instead_of):
            return self.keep(experiment.copy(), holder)

    @contextmanager
    def reserve(
        self, holder: Holder | None, nbytes: int = 0, runs: int = 0, instead_of: object = None
    ) -> Iterator[Claim]:
        """Room for a piece of work, or for an experiment that `keep` then takes it over for."""
        claim = Claim(holder)
        try:
            self.resize(claim, nbytes, runs, instead_of)
            yield claim
        finally:
            self.release(claim)

    def resize(self, claim: Claim, nbytes: int, runs: int = 0, instead_of: object = None) -> None:
        """It may wait for idle runs to go to disk."""
        most = self.largest_experiment if runs else self._total
        if nbytes > most:
            raise TooLargeError(
                f"This needs about {_megabytes(nbytes)} of memory, and this server allows"
                f" {_megabytes(most)}. Choose something smaller, or fewer runs side by side"
            )
        wanted = Claim(claim.holder, nbytes, runs)
        while True:
            with self._lock:
                others = [c for k, c in self._kept.items() if k not in (claim, instead_of)]
                if not (problem := self._problem(wanted, others)):
                    self._kept[claim] = wanted
                    self._peak = max(self._peak, nbytes + sum(c.nbytes for c in others))
                    return
            if not self._free_idle():
                raise ServerFullError(problem)

    def keep(self, experiment: Experiment, holder: Holder | None) -> Experiment:
        nbytes = experiment.footprint
        with self._lock:
            self._kept[experiment] = Claim(holder, nbytes, len(experiment.runs), nbytes)
        return experiment

    def release(self, kept: object) -> None:
        with self._lock:
            self._kept.pop(kept, None)

    def size_of(self, experiment: Experiment) -> int:
        return self._kept.get(experiment, Claim(None)).nbytes

    def holder_of(self, experiment: Experiment) -> Holder | None:
        return self._kept.get(experiment, Claim(None)).holder

    def weigh(self, experiment: Experiment) -> None:
        """Before an experiment goes on: a population can grow a hundredfold within a second."""
        for run in experiment.runs:
            run.checkpoints.keep_within(self._checkpoint_bytes)
        if (claim := self._kept.get(experiment)) is None:
            return
        claim.nbytes = experiment.footprint
        has_grown = claim.nbytes > 1.25 * claim.admitted_bytes + len(experiment.runs) * BUDGET_BYTES
        if has_grown and (self._is_short or claim.nbytes > self.largest_experiment):
            raise InputError("This run has outgrown the memory that the server has for it just now")

    def tidy(self) -> None:
        """Now and then: make room for what has grown, and give back what is free."""
        while (is_short := _needed(self._claims()) > self._total) and self._free_idle():
            pass
        claims, self._is_short = self._claims(), is_short
        runs, used = sum(claim.runs for claim in claims), sum(claim.nbytes for claim in claims)
        self._checkpoint_bytes = min(
            BUDGET_BYTES, int(self._total * CHECKPOINTS_SHARE / (runs or 1))
        )
        self._peak = max(self._peak, used)
        if self._peak - used > max(WORTH_GIVING_BACK, used / 4):
            self._peak = used
            gc.collect()
            if _GLIBC:
                _GLIBC.malloc_trim(0)

    def _claims(self) -> list[Claim]:
        with self._lock:
            return list(self._kept.values())

    def _problem(self, wanted: Claim, others: list[Claim]) -> str | None:
        claims = [wanted, *others]
        if sum(claim.runs for claim in claims) > self._limits.runs or _needed(claims) > self._total:
            return "The server is full: it has no room for another run just now"
        if not self._hosted or wanted.holder is None or not wanted.runs:
            return None
        address, browser = wanted.holder
        near = [claim for claim in claims if claim.holder and claim.holder.address == address]
        own = [claim for claim in near if browser and claim.holder == wanted.holder]
        large = [claim for claim in near if claim.nbytes > self._total * LARGE_SHARE]
        for group in (own, large):
            if wanted in group and sum(c.nbytes for c in group) > self._total * VISITOR_SHARE:
                return "The server is full: your other tabs hold as much as one visitor may"
        return None


def _needed(claims: list[Claim]) -> float:
    largest = max((claim.nbytes for claim in claims if claim.runs), default=0)
    work = sum(claim.nbytes for claim in claims if not claim.runs)
    return sum(claim.nbytes for claim in claims if claim.runs) + max(HEADROOM * largest, work)


def _megabytes(nbytes: int) -> str:
    return f"{-(-nbytes >> 20):,} MB"
