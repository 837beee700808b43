"""Keeps a server's experiments, and the work done on them, within its memory limit."""

from __future__ import annotations

import ctypes
import gc
import platform
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from time import monotonic, thread_time
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..formats.save_file import MakeRoom
from ..runs.checkpoints import BUDGET_BYTES, LEAST_BUDGET_BYTES
from ..runs.experiment import Experiment, bytes_needed
from ..runs.recipe import Recipe
from ..sim.state import Arrays
from .limits import Limits, ServerFullError, TooLargeError

# Saving, editing or restarting an experiment takes up to this many times its size, for a moment.
HEADROOM = 1.5
CHECKPOINTS_SHARE = 1 / 4
# Runs under way may grow, or restart, a little past the point at which newcomers are refused.
LEEWAY = 1.05
# On a hosted copy: what one browser may need, and what one address may need for large things.
VISITOR_SHARE = 2 / 5
LARGE_BYTES = 32 << 20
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
    is_work: bool = False
    """Work is soon over, so it may use the headroom."""


class Memory:
    """An experiment counts for as long as it exists, whoever holds it."""

    def __init__(self, limits: Limits, hosted: bool, free_idle: Callable[[], bool]) -> None:
        """`free_idle` lets go of one thing that nobody is using, if there is one."""
        self._limits = limits
        self._total = limits.memory_mb << 20
        self._hosted = hosted
        self._share = int(self._total * (VISITOR_SHARE if hosted else 1))
        self._free_idle = free_idle
        self._kept: WeakKeyDictionary[object, Claim] = WeakKeyDictionary()
        self._lock = threading.Lock()
        self._headroom = threading.Lock()
        self._peak = 0
        self._checkpoint_bytes = BUDGET_BYTES
        if _GLIBC:
            # Or glibc learns to keep ever larger blocks for each thread, and never returns them.
            _GLIBC.mallopt(_M_MMAP_THRESHOLD, 256 << 10)

    @property
    def largest_experiment(self) -> int:
        return int(self._share / (1 + HEADROOM))

    def headroom_for(self, experiment: Experiment) -> AbstractContextManager[object]:
        """There is headroom for one large experiment, so they take turns to edit or restart."""
        is_large = self.size_of(experiment) > self._total / 32
        return self._headroom if is_large else nullcontext()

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

    @contextmanager
    def reserve_for_file(self, holder: Holder | None) -> Iterator[MakeRoom]:
        """Room to unpack a save file, and then for its experiment."""

        def make_room(nbytes: int, runs: int = 0) -> None:
            if runs:  # A population takes about twice the room that it does in a file.
                nbytes = max(nbytes, min(2 * self.size_of(claim), self.largest_experiment))
            self.resize(claim, nbytes, runs)

        with self.reserve(holder) as claim:
            yield make_room

    def resize(self, claim: Claim, nbytes: int, runs: int = 0, instead_of: object = None) -> None:
        """It may wait for idle runs to go to disk."""
        most = self.largest_experiment if runs else self._share
        if nbytes > most:
            raise TooLargeError(
                f"This needs about {-(-nbytes >> 20):,} MB of memory, and this server allows"
                f" {most >> 20:,} MB. Choose something smaller"
                + (", or fewer runs side by side" if runs > 1 else "")
            )
        wanted = Claim(claim.holder, nbytes, runs, is_work=not runs)
        self._admit(claim, wanted, instead_of, 1 if instead_of is None else LEEWAY)

    def keep(self, experiment: Experiment, holder: Holder | None) -> Experiment:
        nbytes = experiment.footprint
        self.count(experiment, Claim(holder, nbytes, len(experiment.runs), nbytes))
        return experiment

    def count(self, thing: object, claim: Claim) -> None:
        """For as long as it exists. It must have been built in room that was reserved."""
        with self._lock:
            self._kept[thing] = claim

    def release(self, kept: object) -> None:
        with self._lock:
            self._kept.pop(kept, None)

    def size_of(self, kept: object) -> int:
        return self._kept.get(kept, Claim(None)).nbytes

    def holder_of(self, experiment: Experiment) -> Holder | None:
        return self._kept.get(experiment, Claim(None)).holder

    def weigh(self, experiment: Experiment, to_come: int = 0) -> None:
        """Refuses growth that has no room. A population can grow a hundredfold within a second."""
        if (claim := self._kept.get(experiment)) is None:
            return
        for budget in (self._checkpoint_bytes, LEAST_BUDGET_BYTES, 0):
            for run in experiment.runs:
                run.checkpoints.keep_within(budget)
            claim.nbytes = experiment.footprint
            nbytes = claim.nbytes + to_come
            if nbytes <= claim.admitted_bytes:
                claim.admitted_bytes = nbytes
                return
            if nbytes <= self.largest_experiment:
                with suppress(ServerFullError):
                    grown = Claim(claim.holder, nbytes, claim.runs, nbytes)
                    self._admit(experiment, grown, leeway=LEEWAY)
                    return
        raise TooLargeError("This run would outgrow the memory that the server has for it just now")

    def tidy(self) -> None:
        """Now and then: make room for what has grown, and give back what is free."""
        while (is_short := _needed(self._claims()) > self._total) and self._free_idle():
            pass
        claims = self._claims()
        runs, used = sum(claim.runs for claim in claims), sum(claim.nbytes for claim in claims)
        each = 0 if is_short else int(self._total * CHECKPOINTS_SHARE / (runs or 1))
        self._checkpoint_bytes = min(max(each, LEAST_BUDGET_BYTES), BUDGET_BYTES)
        self._peak = max(self._peak, used)
        if self._peak - used > max(WORTH_GIVING_BACK, used / 4):
            self._peak = used
            gc.collect()
            if _GLIBC:
                _GLIBC.malloc_trim(0)

    def _claims(self) -> list[Claim]:
        with self._lock:
            return list(self._kept.values())

    def _admit(
        self, thing: object, wanted: Claim, instead_of: object = None, leeway: float = 1
    ) -> None:
        while True:
            with self._lock:
                others = [c for k, c in self._kept.items() if k not in (thing, instead_of)]
                if not (problem := self._problem(wanted, others, leeway)):
                    self._kept[thing] = wanted
                    self._peak = max(self._peak, wanted.nbytes + sum(c.nbytes for c in others))
                    return
            if not self._free_idle():
                raise ServerFullError(problem)

    def _problem(self, wanted: Claim, others: list[Claim], leeway: float) -> str | None:
        def fits(beside: list[Claim], room: float) -> bool:
            # What fits in the headroom always may, so that a full server still gives out files.
            return _needed([wanted, *beside]) <= max(room, _needed(beside))

        runs = wanted.runs and wanted.runs + sum(claim.runs for claim in others)
        if runs > self._limits.runs or not fits(others, self._total * leeway):
            what = "another run" if runs else "this"
            return f"The server is full: it has no room for {what} just now"
        if not self._hosted or wanted.holder is None:
            return None
        address, browser = wanted.holder
        near = [claim for claim in others if claim.holder and claim.holder.address == address]
        if browser and not fits([c for c in near if c.holder == wanted.holder], self._share):
            return "The server is full: your other tabs hold as much as one visitor may"
        large = [claim for claim in near if claim.nbytes > LARGE_BYTES]
        if wanted.nbytes > LARGE_BYTES and not fits(large, self._share):
            return "The server is full: large runs from your address hold as much as they may"
        return None


def _needed(claims: list[Claim]) -> float:
    largest = max((claim.nbytes for claim in claims if claim.runs), default=0)
    work = sum(claim.nbytes for claim in claims if claim.is_work)
    return sum(c.nbytes for c in claims if not c.is_work) + max(HEADROOM * largest, work)


class Scales:
    """Weighs an experiment as it goes on, as often as a fiftieth of the time allows."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._due = 0.0

    def weigh(self, experiment: Experiment) -> None:
        if monotonic() >= self._due:
            began = thread_time()
            self._memory.weigh(experiment)
            self._due = monotonic() + min(50 * (thread_time() - began), 0.2)
