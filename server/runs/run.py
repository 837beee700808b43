"""One run: a model, the edits made to it, its history, and the means to go back."""

from __future__ import annotations

import copy
import math
from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..sim.errors import InputError
from ..sim.model import Model, restored
from ..sim.parameters import Parameters
from ..sim.state import Arrays
from .checkpoints import LEAST_BUDGET_BYTES, Checkpoint, Checkpoints
from .history import History
from .recipe import MAX_EDIT_CHARACTERS, MAX_EDITS, Edit, RunRecipe

# As Python objects, at worst: a long list of small pairs.
BYTES_PER_EDIT_CHARACTER = 16


class Run:
    """The state at a clock includes every edit made at that clock.

    An edit bears the experiment's clock, which a stopped run lags behind. If it revives the run,
    it is dated back to the stop, so that the steps since then are the same on every way to them.
    """

    def __init__(self, model: Model[Any], edits: Iterable[Edit] = (), applied: int = 0) -> None:
        """Take over `model`, which already shows the first `applied` edits. Rewind starts here."""
        self.model = model
        self.first_parameters: Parameters = model.parameters
        self.edits = list(edits)
        self.edits_applied = applied
        for edit in self.edits:
            if edit.action is not None:
                model.parse_request("action", edit.action, edit.arguments)
        self._final_stop = (-1, 0)
        # A short trial cannot find every stray generator in a user's code, so a replay looks too.
        self._is_verified = model.source is not None and model.ticks_per_step == 1
        self.history = History(model.metric_help)
        self.history.record(model.step, model.metrics())
        self.checkpoints = Checkpoints(Checkpoint.of(model, applied))
        self.apply_due_edits()

    @property
    def recipe(self) -> RunRecipe:
        return RunRecipe(parameters=self.first_parameters.model_dump(), edits=self.edits)

    @property
    def footprint(self) -> int:
        kept = max(LEAST_BUDGET_BYTES, self.checkpoints.nbytes) + self.history.nbytes
        return self.model.nbytes + kept + BYTES_PER_EDIT_CHARACTER * self.edit_characters

    @property
    def edit_characters(self) -> int:
        return sum(edit.characters for edit in self.edits)

    def advance_to(self, clock: int) -> None:
        model = self.model
        while (start := model.clock) < clock and not model.stopped:
            has_edit = self.edits_applied < len(self.edits)
            edit = self.edits[self.edits_applied].clock if has_edit else clock
            began = perf_counter()
            self._advance_sampling(min(clock, edit, self.checkpoints.next_stop(start)))
            self.checkpoints.note_work(model.clock - start, perf_counter() - began)
            if has_edit:
                self.apply_due_edits()
            if self.checkpoints.is_due(model.clock):
                self.checkpoints.add(Checkpoint.of(model, self.edits_applied))

    def jump_towards(self, clock: int) -> None:
        """Go to the known moment from which `advance_to(clock)` has least to do."""
        self.checkpoints.focus = clock
        if checkpoint := self._checkpoint_towards(clock):
            self.restore(
                checkpoint.clock, checkpoint.edits_applied, checkpoint.parameters, checkpoint.state
            )

    def growth_by_jump(self, clock: int) -> int:
        checkpoint = self._checkpoint_towards(clock)
        return checkpoint.model_bytes - self.model.nbytes if checkpoint else 0

    def _checkpoint_towards(self, clock: int) -> Checkpoint | None:
        """None if the present is as good a start."""
        made = bisect_right(self.edits, clock, key=lambda edit: edit.clock)
        checkpoint = self.checkpoints.latest_by(clock, made)
        is_on_the_way = checkpoint.clock <= self.model.clock <= clock and self.edits_applied <= made
        return None if is_on_the_way else checkpoint

    def restore(self, clock: int, applied: int, parameters: Parameters, state: Arrays) -> None:
        old = self.model
        self.model = restored(type(old), parameters, old.seed, old.data, clock, state)
        self.edits_applied = applied
        self.apply_due_edits()

    def check_room_for(self, edit: Edit) -> None:
        if self.edits_applied >= MAX_EDITS:
            raise InputError(f"A run holds at most {MAX_EDITS:,} edits; restart to make more")
        made = self.edits[: self.edits_applied]
        if sum(each.characters for each in (*made, edit)) > MAX_EDIT_CHARACTERS:
            size = f"{MAX_EDIT_CHARACTERS >> 20} MB"
            raise InputError(f"A run holds at most {size} of edits; restart to make more")

    def record(self, edit: Edit) -> None:
        """Keep an edit that was just applied. Whatever lay ahead is forgotten."""
        self.forget_future()
        self.edits.append(edit)
        self.edits_applied += 1
        if not self.model.stopped:
            self._date_back(self.edits_applied)

    def forget_future(self) -> None:
        del self.edits[self.edits_applied :]
        self.checkpoints.forget_after(self.model.clock, self.edits_applied)
        self.history.forget_after(self.model.step)

    def copy(self) -> Run:
        twin = copy.copy(self)
        twin.edits = list(self.edits)
        twin.history = self.history.copy()
        twin.checkpoints = self.checkpoints.copy()
        twin.model = self._copy_of_model()
        return twin

    def apply_due_edits(self, experiment_clock: int = 0) -> None:
        while self.edits_applied < len(self.edits):
            if self.model.stopped:
                self._date_back_revival()
            edit = self.edits[self.edits_applied]
            if edit.clock > max(self.model.clock, experiment_clock if self.model.stopped else 0):
                return
            try:
                edit.apply(self.model)
            except InputError as error:
                # Only a link or file from elsewhere holds such an edit. The run can go on without.
                self.forget_future()
                when = f"{self.model.step_name} {self.model.step:,}"
                raise InputError(f"The edit at {when} cannot be replayed: {error}") from None
            self.edits_applied += 1

    def _advance_sampling(self, until: int) -> None:
        """Through a few of the history's samples, or as far as `until`."""
        model, history = self.model, self.history
        recorded = history.row_after(model.step) if self._is_verified else None
        for step in history.next_samples(model.step) if recorded is None else [int(recorded[0])]:
            sample = step * model.ticks_per_step
            try:
                model.advance(min(sample, until) - model.clock)
            except BaseException:
                if model.source is not None:
                    self._undo_half_a_step()
                raise
            if recorded is not None:
                self._verify(recorded)
            elif model.clock == sample:
                history.record(step, model.metrics())
            elif model.stopped and model.step > history.last_step:
                history.record(model.step, model.metrics())
            if model.clock != sample or sample == until:
                return

    def _undo_half_a_step(self) -> None:
        """After an exception or Ctrl-C in a user's code."""
        clock = self.model.clock
        known = self.checkpoints.latest_by(clock, self.edits_applied)
        self.restore(known.clock, known.edits_applied, known.parameters, known.state)
        self.advance_to(clock)

    def _verify(self, recorded: NDArray[np.float64]) -> None:
        if self.model.step != recorded[0]:
            return
        for (name, now), then in zip(self.model.metrics().items(), recorded[1:], strict=True):
            if now != then and not (math.isnan(now) and math.isnan(then)):
                raise InputError(
                    f"Replayed, {self.model.step_name} {self.model.step:,} has {name} = {now},"
                    f" where it had {then}. The model depends on something outside its state, which"
                    " `forethought check` can name"
                )

    def _date_back_revival(self) -> None:
        """Files and links of format 1 date a revival at the experiment's clock."""
        if self._final_stop == (self.model.clock, len(self.edits)):
            return
        trial = self._copy_of_model()
        with suppress(InputError):  # It is reported when that edit is due.
            for index in range(self.edits_applied, len(self.edits)):
                self.edits[index].apply(trial)
                if not trial.stopped:
                    self._date_back(index + 1)
                    return
        self._final_stop = (self.model.clock, len(self.edits))

    def _date_back(self, count: int) -> None:
        """Let none of the first `count` edits be later than this moment."""
        clock = self.model.clock
        for index in range(bisect_right(self.edits, clock, key=lambda edit: edit.clock), count):
            self.edits[index] = self.edits[index].model_copy(update={"clock": clock})

    def _copy_of_model(self) -> Model[Any]:
        model, state = self.model, self.model.export_state()
        return restored(type(model), model.parameters, model.seed, model.data, model.clock, state)
