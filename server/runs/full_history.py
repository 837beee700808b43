"""A run's metrics at steps that its history has thinned out."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .run import Run


def full_history(run: Run, every: int) -> NDArray[np.float64]:
    """Rows of the step and the metrics, at every so many steps and now. The run stays as it is."""
    model, kept = run.model, run.history.rows
    steps = np.arange(0, model.step, every)
    is_kept = np.isin(steps, kept[:, 0])
    rows = np.empty((len(steps) + 1, kept.shape[1]))
    rows[:-1][is_kept] = kept[np.isin(kept[:, 0], steps)]
    rows[-1] = (model.step, *model.metrics().values())
    # A run that began under older rules cannot be replayed from its start.
    can_replay = steps * model.ticks_per_step >= run.checkpoints.first.clock
    if len(missing := np.flatnonzero(~is_kept & can_replay)):
        twin = run.copy()
        twin.jump_towards(int(steps[missing[0]]) * model.ticks_per_step)
        for index in missing:
            twin.advance_to(int(steps[index]) * model.ticks_per_step)
            rows[index] = (steps[index], *twin.model.metrics().values())
    return rows.compress(np.append(is_kept | can_replay, True), axis=0)
