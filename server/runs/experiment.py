"""An experiment: one to five runs of a model under one clock."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from time import perf_counter
from typing import Any

from ..sim.errors import InputError
from ..sim.model import Model
from ..sim.parameters import Parameters
from ..sim.state import Arrays, equal, size_of
from .checkpoints import LEAST_BUDGET_BYTES
from .history import CAPACITY
from .recipe import Edit, Recipe
from .registry import find_stored
from .run import Run


class Experiment:
    """A run that stops freezes while the others go on, and catches up if an edit revives it."""

    def __init__(self, runs: list[Run]) -> None:
        if len(lengths := sorted({run.model.ticks_per_step for run in runs})) > 1:
            raise InputError(
                f"Runs side by side share one clock, but their {runs[0].model.step_name}s differ in"
                f" length ({' and '.join(map(str, lengths))} ticks); open them in separate tabs"
            )
        self.runs = runs
        self.horizon = self.clock
        """The furthest clock reached; a rewind leaves it in place."""
        self.seconds = 0.0
        """The computing that it takes to get from the start to the horizon."""
        self.destination: int | None = None
        """The clock that the runs are on their way to, after a jump or an edit."""
        self._stride = 1

    @classmethod
    def start(cls, recipe: Recipe, data: Arrays | None = None) -> Experiment:
        """At clock 0, with the recipe's edits still to come."""
        model_class = find_stored(recipe.model, recipe.source)
        return cls(
            [
                Run(
                    model_class(
                        model_class.parameter_type.parse(run.parameters), recipe.seed, data or {}
                    ),
                    run.edits,
                )
                for run in recipe.runs
            ]
        )

    @property
    def model(self) -> Model[Any]:
        """The first run's model, for what all the runs share."""
        return self.runs[0].model

    @property
    def clock(self) -> int:
        return max(run.model.clock for run in self.runs)

    @property
    def step(self) -> int:
        return self.clock // self.model.ticks_per_step

    @property
    def heading(self) -> int:
        return self.clock if self.destination is None else self.destination

    @property
    def earliest(self) -> int:
        return max(run.checkpoints.first.clock for run in self.runs)

    @property
    def stopped(self) -> bool:
        return all(run.model.stopped for run in self.runs)

    @property
    def footprint(self) -> int:
        return size_of(self.model.data) + sum(run.footprint for run in self.runs)

    @property
    def recipe(self) -> Recipe:
        model, runs = self.model, [run.recipe for run in self.runs]
        clock = min(self.heading, self.horizon)
        return Recipe(
            model=model.name,
            revision=model.revision,
            source=model.source,
            seed=model.seed,
            clock=clock,
            runs=runs,
        )

    def slowest_clock(self, otherwise: int) -> int:
        """The clock of the run furthest behind, among those that have not stopped."""
        clocks = (run.model.clock for run in self.runs if not run.model.stopped)
        return min(clocks, default=otherwise)

    def approach(self, target: int, seconds: float) -> bool:
        """Advance towards a clock for about `seconds`, and say whether there is no more to do."""
        deadline = perf_counter() + seconds
        self._edit_stopped_runs(target)
        while (behind := self.slowest_clock(target)) < target:
            began = perf_counter()
            if began >= deadline:
                return False
            goal = min(target, behind + self._stride)
            for run in self.runs:
                run.advance_to(goal)
            spent = perf_counter() - began
            # Two strides fill the time given. Doubling at most absorbs a sudden rise in cost.
            fitting = (goal - behind) * seconds / 2 / max(spent, 1e-9)
            self._stride = max(1, int(min(fitting, 2 * self._stride)))
            if (clock := self.clock) > self.horizon:
                self.horizon = clock
                self.seconds += spent
            self._edit_stopped_runs(target)
        self.destination = None
        return True

    def _edit_stopped_runs(self, target: int) -> None:
        clock = target if self.stopped else min(target, self.clock)
        for run in self.runs:
            run.apply_due_edits(clock)

    def reach(self, target: int) -> None:
        # In slices, since Ctrl-C cannot interrupt a kernel.
        while not self.approach(target, 0.2):
            pass

    def arrive(self) -> None:
        self.reach(self.heading)

    def jump_towards(self, clock: int) -> None:
        self.destination = clock
        for run in self.runs:
            run.jump_towards(clock)

    def run_at(self, index: int) -> Run:
        if not 0 <= index < len(self.runs):
            raise InputError(f"There is no run {index}; this experiment has {len(self.runs)}")
        return self.runs[index]

    def edit(
        self,
        content: Mapping[str, object],
        only: int | None = None,
        on_growth: Callable[[], None] = lambda: None,
    ) -> list[Run]:
        """Edit one run or all of them, or none if any refuses. In the past, this forks.

        Returns the runs that it changed. If there are none, nothing is recorded or forgotten.
        `on_growth` hears of each run that the edit has made larger, and may refuse it too.
        """
        self.arrive()
        edit = Edit.parse({**content, "clock": self.clock})
        chosen = self.runs if only is None else [self.run_at(only)]
        if only is None and edit.action is not None:
            # It would otherwise rewrite the past of a run that nobody pointed at.
            chosen = [run for run in chosen if run.model.clock == self.clock]
        if not (changed := _apply(edit, chosen, on_growth)):
            return []
        for run in changed:
            run.record(edit)
        for run in self.runs:
            run.forget_future()
        self.seconds *= self.clock / max(self.horizon, 1)
        self.horizon = self.destination = self.clock
        return changed

    def copy(self) -> Experiment:
        twin = copy.copy(self)
        twin.runs = [run.copy() for run in self.runs]
        return twin


def bytes_needed(recipe: Recipe, data: Arrays) -> int:
    """What the footprint will be at the start, reckoned without building anything."""
    model_class = find_stored(recipe.model, recipe.source)
    kept = LEAST_BUDGET_BYTES + 8 * CAPACITY * len(model_class.metric_help)
    models = (
        model_class.bytes_needed(model_class.parameter_type.parse(r.parameters), data)
        for r in recipe.runs
    )
    return size_of(data) + sum(nbytes + kept for nbytes in models)


def _apply(edit: Edit, runs: list[Run], on_growth: Callable[[], None]) -> list[Run]:
    """To all of the runs or to none. Returns those that it changed."""
    before: list[tuple[Run, Parameters, Arrays]] = []
    try:
        for run in runs:
            run.check_room_for(edit)
            parameters, state = run.model.parameters, run.model.export_state()
            nbytes = run.model.nbytes
            edit.apply(run.model)
            before.append((run, parameters, state))
            if run.model.nbytes > nbytes:
                on_growth()
            if parameters == run.model.parameters and equal(state, run.model.export_state()):
                before.pop()
    except InputError:
        for run, parameters, state in before:
            run.restore(run.model.clock, run.edits_applied, parameters, state)
        raise
    return [run for run, _, _ in before]
