"""Each statistic against a published value or a plain formula."""

import math

import numpy as np
import pytest
from lifelines import KaplanMeierFitter, datasets
from lifelines.statistics import logrank_test
from lifelines.utils import median_survival_times
from scipy import stats

from forethought.studies import statistics
from forethought.studies.statistics import Durations
from forethought.wording import percent

# Freireich's leukaemia trial (1963), the textbook example. Negative weeks are censored.
TREATED = [6, 6, 6, -6, 7, -9, 10, -10, -11, 13, 16, -17, -19, -20, 22, 23, -25, -32, -32, -34, -35]
PLACEBO = [1, 1, 2, 2, 3, 4, 4, 5, 5, 8, 8, 8, 8, 11, 11, 12, 12, 15, 17, 22, 23]


def durations(weeks):
    return Durations(np.abs(weeks).astype(float), np.array(weeks) > 0)


def test_kaplan_meier_matches_the_textbook():
    curve = statistics.kaplan_meier(durations(TREATED))
    at = np.searchsorted(curve.x, [6, 13, 23])
    assert curve.y[at] == pytest.approx([0.857, 0.690, 0.448], abs=1e-3)
    assert (curve.low[0], curve.high[0]) == pytest.approx((0.620, 0.952), abs=1e-3)
    assert statistics.median_duration(curve) == (23, 13, math.inf)


def test_log_rank_matches_the_textbook():
    test = statistics.log_rank(durations(TREATED), durations(PLACEBO))
    assert test.first_lasts_longer
    assert stats.chi2.isf(test.p, 1) == pytest.approx(16.79, abs=0.01)


@pytest.mark.parametrize(
    ("load", "time", "event", "side"),
    [
        (datasets.load_rossi, "week", "arrest", "fin"),
        (datasets.load_waltons, "T", "E", "group"),
        (datasets.load_lung, "time", "status", "sex"),
        (datasets.load_gbsg2, "time", "cens", "horTh"),
        (datasets.load_leukemia, "t", "status", "Rx"),
    ],
)
def test_published_trials_give_the_figures_of_lifelines(load, time, event, side):
    first, second = (
        Durations(rows[time].to_numpy(float), rows[event].to_numpy(bool))
        for _, rows in load().groupby(side)
    )
    for each in (first, second):
        ours, theirs = statistics.kaplan_meier(each), KaplanMeierFitter().fit(*each)
        assert ours.y == pytest.approx(theirs.survival_function_at_times(ours.x).to_numpy())
        band = theirs.confidence_interval_.loc[ours.x].to_numpy()
        inner = (ours.y > 0) & (ours.y < 1)
        assert np.column_stack(ours[2:])[inner] == pytest.approx(band[inner])
        interval = median_survival_times(theirs.confidence_interval_).to_numpy()[0]
        assert statistics.median_duration(ours) == (theirs.median_survival_time_, *interval)
    expected = logrank_test(first.steps, second.steps, first.happened, second.happened).p_value
    assert statistics.log_rank(first, second).p == pytest.approx(expected)


def test_the_log_rank_test_of_a_few_runs_is_exact():
    # Of the 20 ways to deal six runs, this and its mirror image are the most lopsided.
    assert statistics.log_rank(durations([1, 2, 3]), durations([4, 5, 6])).p == pytest.approx(0.1)

    def excess_events(first, second):
        weeks = np.append(first, second)
        expected = sum((abs(first) >= w).sum() / (abs(weeks) >= w).sum() for w in weeks[weeks > 0])
        return abs((first > 0).sum() - expected)

    sides = [3, 5, 5, 8], [5, 7, 9, -9, -9, -9]
    expected = stats.permutation_test(sides, excess_events, alternative="greater").pvalue
    assert statistics.log_rank(*map(durations, sides)).p == pytest.approx(expected)


def test_fishers_test_of_the_lady_tasting_tea():
    assert statistics.fisher(4, 4, 0, 4) == pytest.approx(2 / 70)
    assert statistics.fisher(3, 4, 1, 4) == pytest.approx(34 / 70)
    assert math.isnan(statistics.fisher(4, 4, 9, 9))


def test_runs_that_all_reach_the_limit_are_censored_not_dead():
    survivors = durations([-100] * 10)
    curve = statistics.kaplan_meier(survivors)
    assert (curve.y[-1], curve.low[-1]) == pytest.approx((1, statistics.share(10, 10).low))
    assert statistics.median_duration(curve).value == math.inf
    assert math.isnan(statistics.log_rank(survivors, survivors).p)


def test_a_share_has_the_exact_interval():
    assert statistics.share(0, 10) == pytest.approx((0, 0, 1 - 0.025**0.1))
    assert math.isnan(statistics.share(0, 0).value)


@pytest.mark.parametrize("count", [1, 5, 6, 7, 20, 101])
def test_a_median_has_the_interval_of_the_sign_test(count):
    values = np.random.default_rng(count).normal(size=count)
    expected = (np.median(values), *stats.quantile_test(values).confidence_interval())
    assert statistics.median(np.append(values, np.nan)) == pytest.approx(expected, nan_ok=True)


def test_holm():
    adjusted = statistics.holm([0.04, math.nan, 0.01, 0.03])
    assert adjusted == pytest.approx([0.06, math.nan, 0.03, 0.06], nan_ok=True)


def test_mean_curves_match_the_t_interval():
    samples = np.random.default_rng(1).normal(size=(9, 4, 1))
    samples[0, 2] = np.nan
    ((curve, counts),) = statistics.mean_curves(np.arange(4.0), iter(samples), 1)
    assert counts.tolist() == [9, 9, 8, 9]
    for step in range(4):
        known = samples[:, step, 0][~np.isnan(samples[:, step, 0])]
        expected = (known.mean(), *stats.ttest_1samp(known, 0).confidence_interval())
        assert [part[step] for part in curve[1:]] == pytest.approx(expected)


def test_only_none_and_all_read_as_0_and_100_percent():
    shares = [0, 0.004, 0.5, 0.996, 1]
    assert list(map(percent, shares)) == ["0%", "<1%", "50%", ">99%", "100%"]
