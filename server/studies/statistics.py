"""The estimates and tests of a study, all at 95% confidence. SciPy does the mathematics."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

Numbers = NDArray[np.float64]

# The log-rank test's usual approximation finds a false difference in one of ten studies with three
# runs a side. Up to this many runs in all, every way of dealing them to the sides is counted.
MAX_RUNS_PERMUTED = 16


class Estimate(NamedTuple):
    """NaN where there are too few runs to say."""

    value: float
    low: float
    high: float


class Curve(NamedTuple):
    x: Numbers
    y: Numbers
    low: Numbers
    high: Numbers


class Durations(NamedTuple):
    """The step of each run's event or, if it had none, the step at which it is censored."""

    steps: Numbers
    happened: NDArray[np.bool_]

    def censored_data(self) -> stats.CensoredData:
        return stats.CensoredData.right_censored(self.steps, ~self.happened)


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


@lru_cache(maxsize=4096)
def share(successes: int, runs: int) -> Estimate:
    """With the exact (Clopper–Pearson) interval, which holds for few runs and at 0% or 100%."""
    if not runs:
        return UNKNOWN
    interval = stats.binomtest(successes, runs).proportion_ci()
    return Estimate(successes / runs, float(interval.low), float(interval.high))


def fisher(successes: int, runs: int, other_successes: int, other_runs: int) -> float:
    """The two-sided p-value of Fisher's exact test. NaN if all runs succeeded, or none did."""
    if successes + other_successes in (0, runs + other_runs):
        return math.nan
    table = [[successes, runs - successes], [other_successes, other_runs - other_successes]]
    return float(stats.fisher_exact(np.array(table)).pvalue)


def median(values: Numbers) -> Estimate:
    """With the exact interval from order statistics, which needs six values. NaN is left out."""
    ordered = np.sort(values[~np.isnan(values)])
    if not (count := len(ordered)):
        return UNKNOWN
    middle = float(ordered[(count - 1) // 2] + ordered[count // 2]) / 2
    if (rank := _lower_rank(count)) < 0:
        return Estimate(middle, math.nan, math.nan)
    return Estimate(middle, float(ordered[rank]), float(ordered[-1 - rank]))


@lru_cache(maxsize=4096)
def _lower_rank(count: int) -> int:
    return int(stats.binom.ppf(0.025, count, 0.5)) - 1


def kaplan_meier(durations: Durations) -> Curve:
    """The share of runs still without the event, with Greenwood's band on the log–log scale."""
    survival = stats.ecdf(durations.censored_data()).sf
    shares = survival.probabilities
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        band: Any = survival.confidence_interval(method="log-log")
    # That band is undefined at 100% and 0%, where the binomial interval applies instead.
    count = len(durations.steps)
    at_risk = count - np.searchsorted(np.sort(durations.steps), survival.quantiles)
    edge_low = np.where(shares == 1, 0.025 ** (1 / at_risk), 0.0)
    edge_high = np.where(shares == 1, 1.0, share(0, count).high)
    inner = (shares > 0) & (shares < 1)
    low = np.where(inner, band.low.probabilities, edge_low)
    high = np.where(inner, band.high.probabilities, edge_high)
    return Curve(survival.quantiles, shares, low, high)


def median_duration(curve: Curve) -> Estimate:
    """Where the curve and its band first reach one half; infinite if they do not."""

    def crossing(shares: Numbers) -> float:
        reached = curve.x[shares <= 0.5 + 1e-12]
        return float(reached[0]) if len(reached) else math.inf

    return Estimate(crossing(curve.y), crossing(curve.low), crossing(curve.high))


class Comparison(NamedTuple):
    p: float
    first_lasts_longer: bool


def log_rank(first: Durations, second: Durations) -> Comparison:
    """Two-sided. The p-value is NaN if either side has no runs, or neither has an event."""
    events = first.happened.any() or second.happened.any()
    if not (len(first.steps) and len(second.steps) and events):
        return Comparison(math.nan, False)
    with np.errstate(divide="ignore", invalid="ignore"):
        result = stats.logrank(first.censored_data(), second.censored_data())
    is_small = len(first.steps) + len(second.steps) <= MAX_RUNS_PERMUTED
    p = _permuted_log_rank(first, second) if is_small else float(result.pvalue)
    return Comparison(p, bool(result.statistic < 0))


def _permuted_log_rank(first: Durations, second: Durations) -> float:
    """Exact, since the runs of a study are all censored at the same step."""
    steps = np.append(first.steps, second.steps)
    happened = np.append(first.happened, second.happened)
    at_risk = steps[:, None] >= steps[happened]
    # A run's events less those expected of it. A side's sum of these is the log-rank statistic.
    scores = happened - (at_risk / at_risk.sum(axis=0)).sum(axis=1)
    return _permuted(scores, len(first.steps))


def mann_whitney(first: Numbers, second: Numbers) -> tuple[float, float]:
    """The two-sided p-value, and the chance that a value of the first is higher, ties being half.

    The p-value is NaN if all the values are the same.
    """
    values = np.append(first, second)
    if (values == values[0]).all():
        return math.nan, 0.5
    result = stats.mannwhitneyu(first, second, method="asymptotic")
    p = float(result.pvalue)
    if len(values) <= MAX_RUNS_PERMUTED:  # SciPy's exact method does not allow for ties.
        p = _permuted(stats.rankdata(values) - (len(values) + 1) / 2, len(first))
    return p, float(result.statistic) / (len(first) * len(second))


def _permuted(scores: Numbers, size: int) -> float:
    """How often so many of the scores have a sum as far from 0 as the first ones have."""
    sums = np.abs(scores[_subsets(len(scores), size)].sum(axis=1))
    return float((sums >= sums[0] - 1e-9).mean())


@lru_cache(maxsize=8)
def _subsets(count: int, size: int) -> NDArray[np.uint8]:
    return np.array(list(combinations(range(count), size)), np.uint8)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them all is at most the level."""
    ranked = sorted((p, index) for index, p in enumerate(p_values) if not math.isnan(p))
    adjusted, floor = [math.nan] * len(p_values), 0.0
    for rank, (p, index) in enumerate(ranked):
        adjusted[index] = floor = min(1.0, max(floor, p * (len(ranked) - rank)))
    return adjusted


class Means(NamedTuple):
    curve: Curve
    counts: Numbers
    """How many samples had a value at each point."""


@np.errstate(divide="ignore", invalid="ignore")  # A metric may be infinite, or have one sample.
def mean_curves(x: Numbers, samples: Iterable[Numbers], columns: int) -> list[Means]:
    """Each column's mean over the samples with its t interval, by Welford's running update."""
    count, mean, squares = (np.zeros((len(x), columns)) for _ in range(3))
    for sample in samples:
        known = ~np.isnan(sample)
        count += known
        surprise = np.where(known, sample - mean, 0.0)
        mean += surprise / np.maximum(count, 1)
        squares += surprise * np.where(known, sample - mean, 0.0)
    mean[count == 0] = np.nan
    counts, position = np.unique(count, return_inverse=True)
    factor = np.asarray(stats.t.ppf(0.975, counts - 1))[position].reshape(count.shape)
    margin = factor * np.sqrt(squares / (count - 1) / count)
    each = zip(mean.T, margin.T, count.T, strict=True)
    return [Means(Curve(x, m, m - e, m + e), n) for m, e, n in each]
