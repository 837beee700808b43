"""Tries the laws of replay on a model, and names what breaks them."""

from __future__ import annotations

import inspect
import pickle
import random
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..sim.errors import InputError
from ..sim.model import Model, restored
from .mistakes import ModelError

_STRAY_CALL = re.compile(
    r"(?<![\w.])((np|numpy)\.random\.(?!Generator|default_rng\([^)])|random\.\w+\(|default_rng\(\)|time\.\w+\(|"
    r"datetime\.|uuid|secrets\.|os\.urandom)"
)


class Verdict(NamedTuple):
    law: str
    problem: str | None


def verdicts(model_class: type[Model[Any]], steps: int, seed: int = 1) -> Iterator[Verdict]:
    """It ends at the first law that is broken, since the later ones rest on it."""
    trial = _Trial(model_class, steps, seed)
    laws: dict[str, Callable[[], None]] = {
        "It runs, and its state can be saved": trial.runs,
        "All chance comes from its own generator": trial.own_generator,
        "It keeps nothing outside its state": trial.nothing_outside,
        "The same seed gives the same run": trial.same_seed,
        "Looking changes nothing": trial.looking,
        "A restored run goes on like the original": trial.restoring,
    }
    for law, test in laws.items():
        try:
            test()
        except InputError as error:
            yield Verdict(law, str(error))
            return
        yield Verdict(law, None)


def require_laws(model_class: type[Model[Any]]) -> None:
    """A short trial, for every model that is let in."""
    for verdict in verdicts(model_class, steps=2):
        if verdict.problem:
            raise ModelError(verdict.problem)


def differences(first: dict[str, str], second: dict[str, str]) -> str:
    """The names under which two sets of fingerprints differ."""
    return ", ".join(sorted({name for name, _ in first.items() ^ second.items()})[:5])


class _Trial:
    def __init__(self, model_class: type[Model[Any]], steps: int, seed: int) -> None:
        self._class, self._steps, self._seed = model_class, steps, seed
        self._shared = _shared_generators()

    def runs(self) -> None:
        self._first = self._new()
        self._path = self._fingerprints_along(self._first)
        self._shared_after = _shared_generators()

    def own_generator(self) -> None:
        for name, before in self._shared.items():
            if self._shared_after[name] != before:
                raise ModelError(f"It draws from {name}{self._suspect()}; use self.random")

    def nothing_outside(self) -> None:
        if changed := self._first.changed_code():
            raise ModelError(
                f"Running changes '{changed[0]}', which all runs share and no rewind restores;"
                " keep it on self, and draw from self.random"
            )

    def same_seed(self) -> None:
        path = self._fingerprints_along(self._new())
        for step, (first, second) in enumerate(zip(self._path, path, strict=True)):
            if names := differences(first, second):
                suspect = self._suspect()
                raise ModelError(f"Two runs of one seed differ in {names} at step {step}{suspect}")

    def looking(self) -> None:
        model = self._new()
        for expected in self._path:
            for name, look in [("metrics()", model.metrics), ("draw()", model.frame)]:
                look()
                if names := differences(expected, model.fingerprints()):
                    raise ModelError(f"{name} changes {names}; only update() may")
            model.advance(model.ticks_per_step)

    def restoring(self) -> None:
        model = self._new()
        for step, expected in enumerate(self._path):
            state = model.export_state()
            model = restored(self._class, model.parameters, self._seed, {}, model.clock, state)
            if names := differences(expected, model.fingerprints()):
                raise ModelError(
                    f"Saved and restored, a run differs in {names} at step {step}; is something"
                    " kept in a cached_property, or in a slice that skips elements?"
                )
            model.advance(model.ticks_per_step)

    def _new(self) -> Model[Any]:
        return self._class(self._class.parameter_type(), self._seed, {})

    def _fingerprints_along(self, model: Model[Any]) -> list[dict[str, str]]:
        path = [model.fingerprints()]
        for _ in range(self._steps):
            model.advance(model.ticks_per_step)
            path.append(model.fingerprints())
        return path

    def _suspect(self) -> str:
        """The first line that seems to use the clock or a generator other than the model's."""
        source = getattr(self._class, "user_source", None)
        for function in source.functions if source else ():
            with suppress(OSError):
                lines, first = inspect.getsourcelines(function)
                for number, line in enumerate(lines, first):
                    if _STRAY_CALL.search(line.partition("#")[0]):
                        file = Path(function.__code__.co_filename).name
                        return f" ({file}, line {number}: {line.strip()})"
        return ""


def _shared_generators() -> dict[str, bytes]:
    return {
        "NumPy's global generator": pickle.dumps(np.random.get_state()),
        "Python's 'random' module": pickle.dumps(random.getstate()),
    }
