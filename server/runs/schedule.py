"""Changes of live parameters that are planned before a run starts. They become its timed edits."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..sim.errors import InputError, quoted
from ..sim.parameters import Parameters, Value, plain_name
from ..sim.typed_numbers import read_number
from .experiment import Experiment
from .recipe import MAX_EDITS, Edit, as_text

Schedule = dict[int, dict[str, Value]]
"""The changes at each step, in order of time."""


def read_schedule(texts: Iterable[str]) -> Schedule:
    """From items like `500:NAME=VALUE`. The values stay text, for their parameters to read."""
    schedule: Schedule = {}
    for text in texts:
        when, _, change = text.partition(":")
        name, equals, value = change.partition("=")
        if not equals:
            raise InputError(f"A scheduled change needs STEP:NAME=VALUE (got {quoted(text)})")
        try:
            step = int(read_number(when, whole=True))
        except ValueError as error:
            raise InputError(f"The step of a change {error} (got {quoted(when)})") from None
        if schedule.setdefault(step, {}).setdefault(plain_name(name), value) != value:
            raise InputError(f"{quoted(name)} is given two values at step {step:,}")
    return schedule


def schedule_texts(schedule: Schedule) -> list[str]:
    """What `read_schedule` reads as this."""
    return [
        f"{step}:{name}={as_text(value)}"
        for step, changes in schedule.items()
        for name, value in changes.items()
    ]


def checked_schedule(at: Mapping[Any, Any] | None, parameters: Parameters, steps: int) -> Schedule:
    """For a run that starts with these parameters, and ends after so many steps."""
    at = {} if at is None else at
    if not isinstance(at, Mapping) or not all(isinstance(each, Mapping) for each in at.values()):
        raise InputError(f"'at' should look like {{STEP: {{NAME: VALUE}}}} (got {quoted(at)})")
    if len(at) > MAX_EDITS:
        raise InputError(f"A run holds at most {MAX_EDITS:,} changes (got {len(at):,})")
    for step in at:
        if not isinstance(step, int | np.integer) or step < 0:
            raise InputError(
                f"The step of a change should be a whole number, 0 or more (got {quoted(step)})"
            )
        if step > steps:
            raise InputError(f"The change at step {step:,} is past the end, at step {steps:,}")
    schedule: Schedule = {}
    for step in sorted(filter(at.get, at)):
        changes = {
            plain_name(str(name)): value.item() if isinstance(value, np.generic) else value
            for name, value in at[step].items()
        }
        try:
            parameters = parameters.changed_live(changes)
        except InputError as error:
            raise InputError(f"The change at step {step:,} cannot be made. {error}") from None
        schedule[int(step)] = {name: getattr(parameters, name) for name in changes}
    return schedule


def edits_of(schedule: Schedule, ticks_per_step: int) -> list[Edit]:
    return [Edit(clock=step * ticks_per_step, changes=each) for step, each in schedule.items()]


def date_at_stop(experiment: Experiment) -> None:
    """Changes planned for after the stop were made at the stop, and a save or link must say so."""
    clock = experiment.clock
    for run in experiment.runs if experiment.stopped else ():
        for index, edit in enumerate(run.edits[: run.edits_applied]):
            if edit.clock > clock:
                run.edits[index] = edit.model_copy(update={"clock": clock})
