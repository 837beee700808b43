"""Whether settings differ: in how many runs succeed, and in how soon the event comes."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import combinations, pairwise
from typing import NamedTuple

from ..sim.model import Table
from ..wording import p_value
from .groups import Group
from .statistics import fisher, holm, log_rank

LEVEL = 0.05
MAX_COMPARED_IN_FULL = 6


class Comparisons(NamedTuple):
    rates: Table
    times: Table


class _Test(NamedTuple):
    ahead: Group
    behind: Group
    p: float


def compare(rivals: Iterable[list[Group]], *, complete: bool) -> Comparisons:
    """Groups are compared within each list. All the tests share one chance of a false finding."""
    pairs = [pair for groups in rivals for pair in _pairs(groups)]
    tests = [test(*pair) for test in (_rate_test, _time_test) for pair in pairs]
    differs = "differs" if complete else "differs so far"
    is_grid = any(first.others for first, _ in pairs)
    rows = []
    for (ahead, behind, alone), p in zip(tests, holm([test.p for test in tests]), strict=True):
        verdict = "tied" if math.isnan(p) else differs if p < LEVEL else "not shown to differ"
        names = [ahead.others] * is_grid + [ahead.compared, behind.compared]
        rows.append([*names, p_value(alone), p_value(p), verdict])
    before, after = ["with"] * is_grid + ["ahead", "behind"], ["adjusted p", "at the 5% level"]
    return Comparisons(
        Table([*before, "Fisher's p", *after], rows[: len(pairs)]),
        Table([*before, "log-rank p", *after], rows[len(pairs) :]),
    )


def _pairs(groups: list[Group]) -> Iterable[tuple[Group, Group]]:
    """Every pair of a few. Of a long sweep, each value with the next, and the two ends."""
    if len(groups) <= MAX_COMPARED_IN_FULL:
        return combinations(groups, 2)
    return [*pairwise(groups), (groups[0], groups[-1])]


def _rate_test(first: Group, second: Group) -> _Test:
    ahead, behind = sorted((first, second), key=lambda group: -group.success_rate.value)
    return _Test(ahead, behind, fisher(first.successes, first.size, second.successes, second.size))


def _time_test(first: Group, second: Group) -> _Test:
    p, first_lasts_longer = log_rank(first.durations, second.durations)
    if math.isnan(p) or first_lasts_longer != first.outcome.desired:
        return _Test(first, second, p)
    return _Test(second, first, p)
