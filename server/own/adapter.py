"""Runs a user's class behind the protocol, on top of a built-in model or of an empty one."""

from __future__ import annotations

import math
import weakref
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from ..sim.model import Model, Payload, Table
from ..sim.parameters import Parameters, Value, plain_name
from ..sim.state import Arrays, checked, state_hash
from . import found_state
from .drawings import payloads_of
from .mistakes import ModelError, mistake
from .source import Source
from .user_model import Parameter, UserModel


class EmptyModel(Model[Any]):
    revision = 1
    page_folder = "own"
    step_name = "step"
    parameter_type = Parameters
    metric_help: ClassVar[Mapping[str, str]] = {}
    default_steps = 100
    default_speed = 10.0

    def advance(self, ticks: int) -> None:
        self.clock += ticks

    @property
    def stopped(self) -> str | None:
        return None

    def metrics(self) -> dict[str, float]:
        return {}

    def frame(self) -> Payload:
        return {}

    def population(self) -> Table:
        return Table([], [])

    def export_state(self) -> Arrays:
        return {}

    def restore_state(self, state: Arrays) -> None:
        pass


if TYPE_CHECKING:
    _Base = EmptyModel
else:
    _Base = Model[Any]


class Adapter(_Base):
    """`adapt` puts it in front of the base model, which `super()` then reaches."""

    user_class: ClassVar[type[UserModel]]
    user_source: ClassVar[Source]
    user_files: ClassVar[frozenset[str]]
    user_parameters: ClassVar[list[Parameter]]
    added_metrics: ClassVar[list[str]]
    _own_stop: str | None = None

    def __init__(self, parameters: Parameters, seed: int, data: Arrays) -> None:
        super().__init__(parameters, seed, data)
        self.user = user = self.user_class.__new__(self.user_class)
        # A proxy, so that a model is freed as soon as a rewind replaces it.
        user._model, user._values = weakref.proxy(self), self._values()
        user.random = np.random.default_rng(seed)
        self._call(user.setup)
        user._take_effect()
        self._note_stop()

    def advance(self, ticks: int) -> None:
        if self.user_class.update is UserModel.update and not self._has_stop_rule:
            super().advance(ticks)
            return
        # Looked up once, since a user's step may take only microseconds.
        user, advance_base, has_stop_rule = self.user, super().advance, self._has_stop_rule
        before, per_step = self.clock, self.ticks_per_step
        end = before + ticks
        try:
            while (before := self.clock) < end and not self._own_stop:
                advance_base(
                    1 if per_step == 1 else min(end - before, per_step - before % per_step)
                )
                if self.clock == before:  # The base model has stopped.
                    return
                if self.clock % per_step == 0:
                    user.update()
                    user._take_effect()
                    if has_stop_rule:
                        self._note_stop()
        except BaseException as error:
            self.clock = before
            if isinstance(error, Exception):
                raise mistake(error, self.user_files) from error
            raise

    @property
    def stopped(self) -> str | None:
        return self._own_stop or super().stopped

    def retune(self, parameters: Parameters) -> None:
        super().retune(parameters)
        if "user" not in vars(self):  # A base model may retune itself while it is being built.
            return
        self.user._values = self._values()
        for name in self._derived_names():
            vars(self.user).pop(name, None)
        self._note_stop()

    def metrics(self) -> dict[str, float]:
        own = self.user_metrics()
        if list(own) != self.added_metrics:
            if odd := own.keys() ^ set(self.added_metrics):
                raise ModelError(f"metrics() must always give the same names; see '{min(odd)}'")
            own = {name: own[name] for name in self.added_metrics}
        return own if len(own) == len(self.metric_help) else super().metrics() | own

    def user_metrics(self) -> dict[str, float]:
        given = self._call(self.user.metrics)
        if not isinstance(given, dict):
            raise ModelError('metrics() should return a dict, such as {"share": 0.5}')
        numbers = {}
        for name, value in given.items():
            try:
                numbers[str(name)] = math.nan if value is None else float(value)
            except (TypeError, ValueError):
                raise ModelError(f"The metric '{name}' should be one number") from None
        return numbers

    def frame(self) -> Payload:
        return {**super().frame(), "drawings": self._call(lambda: payloads_of(self.user.draw()))}

    def frame_without_drawings(self) -> Payload:
        return {**super().frame(), "drawings": []}

    def population(self) -> Table:
        """Unless the base model has one: the arrays that are as long as the largest."""
        table = super().population()
        arrays = {
            n: a for n, a in self._attributes().items() if isinstance(a, np.ndarray) and a.ndim
        }
        if table.header or not arrays:
            return table
        count = len(max(arrays.values(), key=np.size))
        columns = {
            name if array.ndim == 1 else f"{name}_{index}": column.tolist()
            for name, array in arrays.items()
            if len(array) == count
            for index, column in enumerate(array.reshape(count, math.prod(array.shape[1:])).T)
        }
        return Table(list(columns), list(zip(*columns.values(), strict=True)))

    def export_state(self) -> Arrays:
        unsaved = {
            f"own.{name}": _as_bytes(found_state.zero_padded(array)).copy()
            for name, array in self._unsaved().items()
        }
        return {**super().export_state(), **unsaved, **found_state.export(self._attributes())}

    def restore_state(self, state: Arrays) -> None:
        super().restore_state(state)
        for name, array in self._unsaved().items():
            _as_bytes(array)[:] = checked(state, f"own.{name}", np.uint8, (array.nbytes,))
        vars(self.user).clear()
        vars(self.user).update(found_state.restore(state))
        self._note_stop()

    def fingerprints(self) -> dict[str, str]:
        found_state.export(attributes := self._attributes())
        own = {
            f"self.{n}": state_hash(0, found_state.export({n: v})) for n, v in attributes.items()
        }
        base = super().fingerprints()
        return {n: base[n] for n in base.keys() - {found_state.LAYOUT, found_state.CONTENTS}} | own

    @classmethod
    def changed_code(cls) -> list[str]:
        return cls.user_source.differences(Source(cls.user_class))

    def user_action(self, name: str, arguments: Mapping[str, object]) -> None:
        """All or nothing, as the protocol asks."""
        before = self.export_state()
        try:
            self._call(lambda: getattr(self.user, name)(**arguments))
        except ModelError:
            self.restore_state(before)
            raise
        self.user._take_effect()
        self._note_stop()

    def _call(self, method: Callable[[], Any]) -> Any:
        try:
            return method()
        except Exception as error:
            raise mistake(error, self.user_files) from error

    def _note_stop(self) -> None:
        rule = self.user.stopped
        reason = self._call(lambda: (rule() if callable(rule) else rule) or None)
        self._own_stop = reason if isinstance(reason, str | None) else "stopped"

    @cached_property
    def _has_stop_rule(self) -> bool:
        return self.user_class.stopped is not UserModel.stopped or "stopped" in vars(self.user)

    def _values(self) -> dict[str, Value]:
        """Under the user's own names and spellings; ours are all in lower case."""
        values = {}
        for declared in self.user_parameters:
            value = getattr(self.parameters, plain_name(declared.name))
            values[declared.name] = {c.lower(): c for c in declared.choices or ()}.get(value, value)
        return values

    def _derived_names(self) -> list[str]:
        members = ((name, getattr(self.user_class, name, None)) for name in vars(self.user))
        return [name for name, member in members if isinstance(member, cached_property)]

    def _attributes(self) -> dict[str, object]:
        derived = self._derived_names()
        return {name: value for name, value in vars(self.user).items() if name not in derived}

    def _unsaved(self) -> Arrays:
        return {n: getattr(self.user, n) for n in getattr(self.user, "_unsaved_arrays", ())}


def _as_bytes(array: Any) -> Any:
    return array.reshape(-1).view(np.uint8)
