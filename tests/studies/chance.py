"""How often a report says that identical settings differ."""

from types import SimpleNamespace

import numpy as np

from forethought.sim.model import Outcome
from forethought.studies.comparisons import compare
from forethought.studies.statistics import Durations, share

_OUTCOME = Outcome("target", True, "success", "succeeded", [])


def share_called_different(studies, seeds, success_rates):
    """A setting for each success rate. A run that succeeds takes a random time."""
    random = np.random.default_rng(1)

    def group(rate):
        happened = random.random(seeds) < rate
        steps = np.where(happened, random.integers(1, 1000, seeds), 1000).astype(float)
        successes = int(happened.sum())
        return SimpleNamespace(
            compared="",
            others="",
            outcome=_OUTCOME,
            size=seeds,
            successes=successes,
            success_rate=share(successes, seeds),
            durations=Durations(steps, happened),
        )

    def finds_a_difference():
        tables = compare([list(map(group, success_rates))], complete=True)
        return any(row[-1] == "differs" for table in tables for row in table.rows)

    return np.mean([finds_a_difference() for _ in range(studies)])
