"""Whether settings differ: in how many runs succeed, how soon the event comes, and the metrics."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from ..sim.model import Table
from ..wording import p_value, percent
from .groups import Group
from .statistics import fisher, holm, log_rank, mann_whitney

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
    is_grid = any(first.others for first, _ in pairs)
    rows = []
    for (ahead, behind, alone), p in zip(tests, holm([test.p for test in tests]), strict=True):
        names = [ahead.others] * is_grid + [ahead.compared, behind.compared]
        rows.append([*names, p_value(alone), p_value(p), _verdict(p, complete)])
    before, after = ["with"] * is_grid + ["ahead", "behind"], ["adjusted p", "at the 5% level"]
    return Comparisons(
        Table([*before, "Fisher's p", *after], rows[: len(pairs)]),
        Table([*before, "log-rank p", *after], rows[len(pairs) :]),
    )


def compare_metrics(
    rivals: Iterable[list[Group]], names: Sequence[str], *, complete: bool
) -> Table:
    """At the end, over the runs that have a value. These tests share a chance of their own."""
    pairs = [pair for groups in rivals for pair in _pairs(groups)]
    groups = {group.cell: group for pair in pairs for group in pair}
    columns = {cell: group.columns(names) for cell, group in groups.items()}
    is_grid = any(first.others for first, _ in pairs)
    rows, p_values = [], []
    for position, name in enumerate(names):
        for pair in pairs:
            first, second = (columns[group.cell][position] for group in pair)
            first, second = first[~np.isnan(first)], second[~np.isnan(second)]
            if len(first) and len(second):
                p, chance = mann_whitney(first, second)
                higher, lower = pair if chance >= 0.5 else pair[::-1]
                labels = [higher.others] * is_grid + [higher.compared, lower.compared]
                rows.append([name, *labels, percent(max(chance, 1 - chance)), p_value(p)])
                p_values.append(p)
    for row, p in zip(rows, holm(p_values), strict=True):
        row += [p_value(p), _verdict(p, complete)]
    header = ["metric", *["with"] * is_grid, "higher", "lower", "in pairs of runs"]
    return Table([*header, "Mann–Whitney p", "adjusted p", "at the 5% level"], rows)


def _verdict(p: float, complete: bool) -> str:
    differs = "differs" if complete else "differs so far"
    return "tied" if math.isnan(p) else differs if p < LEVEL else "not shown to differ"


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
