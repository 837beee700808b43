"""What a study found, as the charts and tables that its report and its live page both show."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice, pairwise
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from ..runs.recipe import as_text
from ..sim.model import Table
from ..wording import figure, p_value, percent
from .charts import Categories, Dot, Row, Series, Tile, curve_chart, heat_map, interval_chart
from .drawing import Axis
from .groups import Group
from .plan import label_of
from .statistics import Curve, Estimate, holm, log_rank, median, median_duration
from .store import Store
from .worker import Finished

MAX_ROWS = 40
MAX_DOTS = 1000
MAX_CURVES = 6
MAX_PANELS = 6


class Figure(NamedTuple):
    title: str
    picture: Markup
    note: str
    legend: Sequence[Series] = ()


class Findings:
    """Where several parameters vary, the first is compared within each setting of the others."""

    def __init__(self, store: Store, link: Callable[[int], str] | None = None) -> None:
        self._store, self._link = store, link
        self._study = study = store.study
        self._step_name, self._outcome = study.kind.step_name, study.kind.outcome
        self._metrics = [name for name in self._outcome.metrics if name in store.metric_names]
        self._compared = len(next(iter(study.vary.values()), [None]))
        self._settings = len(study.cells) // self._compared
        cells = (
            c * self._settings + s for s in range(self._settings) for c in range(self._compared)
        )
        self.groups = [Group(store, cell) for cell in islice(cells, MAX_ROWS)]

    def figures(self) -> Iterator[Figure]:
        yield from self._heat_maps()
        yield self._success_rates()
        for suffix, groups in self._panels()[:MAX_PANELS]:
            yield self._survival_curves(suffix, groups)
        yield self._durations()
        yield from map(self._final_values, self._metrics)
        for suffix, groups in self._panels()[:MAX_PANELS] if self._study.every else ():
            yield from self._mean_histories(suffix, groups)

    def overview(self) -> Table:
        header = ["", "runs", self._outcome.success, "95% interval"]
        rows = [
            [
                group.label,
                f"{group.size:,}",
                f"{group.successes:,} ({percent(group.success_rate.value)})",
                _interval(group.success_rate, percent),
                self.median_duration(group),
            ]
            for group in self.groups
        ]
        return Table([*header, f"median {self._step_name}s to {self._outcome.event_noun}"], rows)

    def omissions(self) -> list[str]:
        """What a large grid has no room for."""
        notes, cells, panels = [], len(self._study.cells), len(self._panels())
        if cells > len(self.groups):
            notes.append(
                f"Tables, tests and charts other than heat maps show {len(self.groups)} of the"
                f" {cells:,} combinations; results.csv has them all."
            )
        if panels > MAX_PANELS:
            notes.append(f"Of {panels} sets of curves, the first {MAX_PANELS} are drawn.")
        if (layers := self._heat_map_layers()) > MAX_PANELS:
            notes.append(f"Of {layers:,} pairs of heat maps, the first {MAX_PANELS} are drawn.")
        return notes

    def comparisons(self) -> Table:
        pairs = [pair for groups in self._by_setting().values() for pair in _pairs(groups)]
        tests = [log_rank(first.durations, second.durations) for first, second in pairs]
        adjusted = holm([test.p for test in tests])
        rows = []
        for pair, test, p in zip(pairs, tests, adjusted, strict=True):
            better, worse = pair if test.first_lasts_longer != self._outcome.desired else pair[::-1]
            verdict = (
                "differs" if p < 0.05 else "no events" if math.isnan(p) else "not shown to differ"
            )
            rows.append([better.label, worse.label, p_value(test.p), p_value(p), verdict])
        return Table(["ahead", "behind", "log-rank p", "adjusted p", "at the 5% level"], rows)

    def medians(self) -> Table:
        names = self._store.metric_names
        columns = [[_with_interval(median(c)) for c in g.columns(names)] for g in self.groups]
        rows = list(zip(names, *columns, strict=True))
        return Table(["metric", *(group.label for group in self.groups)], rows)

    def median_duration(self, group: Group) -> str:
        if not group.size:
            return "–"
        estimate, longest = median_duration(group.survival), group.durations.steps.max()
        value, low, high = (figure(v) if v < math.inf else f"over {longest:,.0f}" for v in estimate)
        return value if estimate.low == math.inf else f"{value} ({low} to {high})"

    def _series(self, group: Group) -> Series:
        name = label_of(dict(islice(group.values.items(), 1))) or group.label
        return Series(name, group.cell // self._settings)

    def _by_setting(self) -> dict[str, list[Group]]:
        """Groups that differ in the first parameter alone."""
        by_setting: dict[str, list[Group]] = {}
        for group in self.groups:
            if group.size:
                others = label_of(dict(islice(group.values.items(), 1, None)))
                by_setting.setdefault(others and f", with {others}", []).append(group)
        return by_setting

    def _panels(self) -> list[tuple[str, list[Group]]]:
        return [
            (suffix, groups[start : start + MAX_CURVES])
            for suffix, groups in self._by_setting().items()
            for start in range(0, len(groups), MAX_CURVES)
        ]

    def _success_rates(self) -> Figure:
        rows = [
            Row(
                g.label, self._series(g), g.success_rate, f"{g.successes:,} of {g.size:,}", _rate(g)
            )
            for g in self.groups
        ]
        title = f"Runs that {self._outcome.success}"
        picture = interval_chart(title, Axis("share of runs", 0, 1, format=percent), rows)
        return Figure(title, picture, "With exact binomial 95% intervals.")

    def _time_axis(self) -> Axis:
        shortest = min((g.durations.steps.min() for g in self.groups if g.size), default=1)
        low = 10 ** math.floor(math.log10(max(shortest * 0.9, 1)))
        return Axis(self._step_name, low, max(self._study.steps, 10 * low), logarithmic=True)

    def _survival_curves(self, suffix: str, groups: list[Group]) -> Figure:
        time, curves = self._time_axis(), []
        for group in groups:
            start = (0, 1, 0.025 ** (1 / group.size), 1)
            x, y, low, high = (np.append(a, b) for a, b in zip(start, group.survival, strict=True))
            rising = Curve(x, 1 - y, 1 - high, 1 - low)
            curves.append(
                (self._series(group), rising if self._outcome.desired else Curve(x, y, low, high))
            )
        title = f"Time to {self._outcome.event_noun}{suffix}"
        shares = Axis(f"runs that {self._outcome.success}", 0, 1, format=percent)
        note = "Kaplan–Meier curves with 95% bands. Runs that ended otherwise are censored."
        picture = curve_chart(title, time, shares, curves, stepped=True)
        return Figure(title, picture, note, [series for series, _ in curves])

    def _dots(self, group: Group, value_of: Callable[[Finished], float]) -> list[Dot]:
        dots = []
        for run in islice(group.runs(), MAX_DOTS // len(self.groups)):
            seed, ending = self._study.locate(run.number)[1], run.stopped or "still going"
            if not math.isnan(value := value_of(run)):
                tip = f"Seed {seed}: {figure(value)} ({ending} at {self._step_name} {run.step:,})"
                link = self._link(run.number) if self._link else None
                dots.append(Dot(value, tip, link, hollow=not group.ending(run)[1]))
        return dots

    def _durations(self) -> Figure:
        rows = [
            Row(
                group.label,
                self._series(group),
                median_duration(group.survival),
                self.median_duration(group).split(" (")[0],
                f"Median {self.median_duration(group)}",
                self._dots(group, partial(_duration, group)),
            )
            for group in self.groups
            if group.size
        ]
        title = f"Each run's time to {self._outcome.event_noun}"
        note = "A filled dot got there, and a hollow one ended without. ◆ is the median."
        return Figure(title, interval_chart(title, self._time_axis(), rows), note)

    def _final_values(self, metric: str) -> Figure:
        position, rows = self._store.metric_names.index(metric), []
        for group in self.groups:
            estimate = median(group.column(metric))
            dots = self._dots(group, lambda run: np.frombuffer(run.metrics or b"")[position])
            reading, tip = figure(estimate.value), f"Median {_with_interval(estimate)}"
            rows.append(Row(group.label, self._series(group), estimate, reading, tip, dots))
        values = [v for row in rows for v in (*row.estimate, *(dot.value for dot in row.dots))]
        title, meaning = f"{metric} at the end", self._study.kind.metric_help[metric].rstrip(".")
        picture = interval_chart(title, Axis.covering(metric, values), rows)
        return Figure(title, picture, f"{meaning}. ◆ is the median, with its 95% interval.")

    def _mean_histories(self, suffix: str, groups: list[Group]) -> Iterator[Figure]:
        legend = [self._series(group) for group in groups]
        by_group = [group.mean_histories(self._metrics) for group in groups]
        end = max(curves[0].x[-1] for curves in by_group)
        time = Axis(self._step_name, 0, max(end, 1))
        note = "The mean with its 95% band. A run that has stopped counts with its last value."
        for metric, *curves in zip(self._metrics, *by_group, strict=True):
            title = f"{metric} over time{suffix}"
            means = [1.15 * value for curve in curves for value in curve.y.tolist()]
            lines = [(s, _held_until(end, curve)) for s, curve in zip(legend, curves, strict=True)]
            picture = curve_chart(title, time, Axis.covering(metric, means), lines, stepped=False)
            yield Figure(title, picture, note, legend)

    def _heat_map_layers(self) -> int:
        return math.prod(map(len, islice(self._study.vary.values(), 2, None)))

    def _heat_maps(self) -> Iterator[Figure]:
        if len(self._study.vary) < 2:
            return
        x, y = (
            Categories(name, list(map(as_text, values)))
            for name, values in islice(self._study.vary.items(), 2)
        )
        layers, metric = self._heat_map_layers(), self._metrics[0]
        for layer in range(min(layers, MAX_PANELS)):
            cells = np.arange(layer, len(self._study.cells), layers).reshape(len(x.labels), -1)
            others = label_of(dict(islice(self._study.cells[layer].items(), 2, None)))
            suffix = others and f", with {others}"
            rates = [[_rate_tile(Group(self._store, cell)) for cell in c] for c in cells.tolist()]
            title = f"Runs that {self._outcome.success}{suffix}"
            yield Figure(title, heat_map(title, x, y, rates), "The stronger the colour, the more.")
            title = f"Median {metric} at the end{suffix}"
            tiles = self._median_tiles(metric, cells.tolist())
            yield Figure(
                title, heat_map(title, x, y, tiles), "The stronger the colour, the higher."
            )

    def _median_tiles(self, metric: str, cells: list[list[int]]) -> list[list[Tile]]:
        medians = {
            cell: median(Group(self._store, cell).column(metric)) for c in cells for cell in c
        }
        scale = Axis.covering(metric, (estimate.value for estimate in medians.values()))

        def tile(cell: int) -> Tile:
            value = medians[cell].value
            tip = f"{label_of(self._study.cells[cell])}: {_with_interval(medians[cell])}"
            return Tile(value if math.isnan(value) else scale.share(value), figure(value), tip)

        return [list(map(tile, column)) for column in cells]


def _pairs(groups: list[Group]) -> Iterable[tuple[Group, Group]]:
    """Every pair of a few. Of a long sweep, each value with the next, and the two ends."""
    if len(groups) <= MAX_CURVES:
        return combinations(groups, 2)
    return [*pairwise(groups), (groups[0], groups[-1])]


def _duration(group: Group, run: Finished) -> float:
    return group.ending(run)[0]


def _held_until(end: float, curve: Curve) -> Curve:
    return Curve(np.append(curve.x, end), *(np.append(values, values[-1]) for values in curve[1:]))


def _rate(group: Group) -> str:
    return f"{group.label}: {_with_interval(group.success_rate, percent)} of {group.size:,} runs"


def _rate_tile(group: Group) -> Tile:
    return Tile(group.success_rate.value, percent(group.success_rate.value), _rate(group))


def _interval(estimate: Estimate, write: Callable[[float], str]) -> str:
    return "" if math.isnan(estimate.low) else f"{write(estimate.low)} to {write(estimate.high)}"


def _with_interval(estimate: Estimate, write: Callable[[float], str] = figure) -> str:
    interval = _interval(estimate, write)
    return f"{write(estimate.value)} ({interval})" if interval else write(estimate.value)
