"""What a study found, as the charts and tables that its report and its live page both show."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from ...runs.recipe import as_text
from ...sim.model import Table
from ...wording import figure, percent
from ..comparisons import Comparisons, compare, compare_metrics
from ..groups import Group
from ..plan import label_of
from ..statistics import Curve, Estimate, Means, Numbers, median
from ..store import Store
from ..worker import Finished
from .charts import (
    Categories,
    Dot,
    Line,
    Row,
    Series,
    Tile,
    curve_chart,
    heat_map,
    interval_chart,
    interval_text,
    with_interval,
)
from .drawing import Axis

MAX_ROWS = 40
MAX_DOTS = 1000
MAX_CURVES = 6
MAX_PANELS = 6
MAX_IN_OVERVIEW = 3
MAX_LABEL = 30
"""The characters that fit beside a chart's row or along its upright axis."""
GOING = "still going"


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
        self._step_name, self._outcome = study.model_class.step_name, study.model_class.outcome
        self._metrics = [name for name in self._outcome.metrics if name in store.metric_names]
        self.has_event = self._outcome.event is not None
        self.changes = {step: label_of(changes) for step, changes in study.at.items()}
        self._compared = len(next(iter(study.vary.values()), [None]))
        self._settings = len(study.cells) // self._compared
        cells = (
            c * self._settings + s for s in range(self._settings) for c in range(self._compared)
        )
        self.groups = [Group(store, cell) for cell in islice(cells, MAX_ROWS)]
        self._most_dots = MAX_DOTS // len(self.groups)
        is_crowded = len(study.vary) > 1 and max(len(g.label) for g in self.groups) > MAX_LABEL
        self._row_key = f" Rows give {', '.join(study.vary)}." * is_crowded

    def figures(self) -> Iterator[Figure]:
        if not any(group.size for group in self.groups):
            return
        yield from self._heat_maps()
        if self.has_event:
            yield self._success_rates()
            for suffix, groups in self._panels()[:MAX_PANELS]:
                yield self._survival_curves(suffix, groups)
            yield self._durations()
        for metric in self._metrics:
            yield from self._final_values(metric)
        for suffix, groups in (
            self._panels()[:MAX_PANELS] if self._study.every and self._metrics else ()
        ):
            yield from self._mean_histories(suffix, groups)

    def overview(self) -> Table:
        if not self.has_event:
            return self._overview_of_metrics()
        header = ["", "runs", self._outcome.success, "95% interval"]
        rows = [
            [
                group.label,
                f"{group.size:,}",
                f"{group.successes:,} ({percent(group.success_rate.value)})",
                interval_text(group.success_rate, percent),
                self.median_duration(group),
            ]
            for group in self.groups
        ]
        header.append(f"median {self._step_name}s to {self._outcome.event_noun}")
        endings = [group.other_endings for group in self.groups]
        if any(reason for each in endings for reason in each):
            header.append("the other runs")
            for row, each in zip(rows, endings, strict=True):
                row.append(", ".join(f"{n:,} {why or GOING}" for why, n in each.most_common()))
        return Table(header, rows)

    def _overview_of_metrics(self) -> Table:
        names = self._metrics[:MAX_IN_OVERVIEW]
        rows = [
            [g.label, f"{g.size:,}", *(_Median.of(values).in_full for values in g.columns(names))]
            for g in self.groups
        ]
        return Table(["", "runs", *(f"median {name} (95% interval)" for name in names)], rows)

    def omissions(self) -> list[str]:
        """What a large study has no room for, and what else its folder holds."""
        notes, cells, panels = [], len(self._study.cells), len(self._panels())
        if cells > len(self.groups):
            notes.append(
                f"Tables, tests and charts other than heat maps show {len(self.groups)} of the"
                f" {cells:,} combinations; results.csv has them all."
            )
        if any(group.size > self._most_dots for group in self.groups):
            notes.append(
                f"Dots show the first {self._most_dots:,} runs of each setting; the medians, curves"
                " and tests are of all."
            )
        if panels > MAX_PANELS:
            notes.append(f"Of {panels} sets of curves, the first {MAX_PANELS} are drawn.")
        if (layers := self._heat_map_layers()) > MAX_PANELS:
            notes.append(f"Of {layers:,} pairs of heat maps, the first {MAX_PANELS} are drawn.")
        if others := self._store.count_set_aside():
            notes.append(
                f"The folder also keeps {others:,} runs of other seeds or values. They are left out"
                " here and in the CSV files, and return when they are asked for."
            )
        return notes

    def comparisons(self) -> Comparisons:
        rivals = self._by_setting().values() if self.has_event else ()
        return compare(rivals, complete=self._is_complete)

    def metric_comparisons(self) -> Table:
        rivals = self._by_setting().values()
        return compare_metrics(rivals, self._metrics, complete=self._is_complete)

    @property
    def _is_complete(self) -> bool:
        return self._store.count() == self._study.size

    def medians(self) -> Table:
        names = self._store.metric_names
        columns = [
            [
                # A median over only the runs that got there would be a second, kinder one.
                self.median_duration(group)
                if name == self._outcome.timing
                else _Median.of(values).in_full
                for name, values in zip(names, group.columns(names), strict=True)
            ]
            for group in self.groups
        ]
        rows = list(zip(names, *columns, strict=True))
        return Table(["metric", *(group.label for group in self.groups)], rows)

    def median_duration(self, group: Group) -> str:
        if not group.size:
            return "–"
        estimate, unreached = group.median_time, f"over {self._study.steps:,}"
        if estimate.low == math.inf:
            return unreached
        return with_interval(estimate, lambda step: figure(step) if step < math.inf else unreached)

    def _series(self, group: Group) -> Series:
        return Series(group.compared or group.label, group.cell // self._settings)

    def _row(
        self, group: Group, estimate: Estimate, reading: str, tip: str, dots: Sequence[Dot] = ()
    ) -> Row:
        label = ", ".join(map(as_text, group.values.values())) if self._row_key else group.label
        return Row(label, self._series(group), estimate, reading, tip, dots)

    def _by_setting(self) -> dict[str, list[Group]]:
        """Groups that differ in the first parameter alone."""
        by_setting: dict[str, list[Group]] = {}
        for group in self.groups:
            if group.size:
                by_setting.setdefault(group.others and f", with {group.others}", []).append(group)
        return by_setting

    def _panels(self) -> list[tuple[str, list[Group]]]:
        return [
            (suffix, groups[start : start + MAX_CURVES])
            for suffix, groups in self._by_setting().items()
            for start in range(0, len(groups), MAX_CURVES)
        ]

    def _success_rates(self) -> Figure:
        rows = [
            self._row(g, g.success_rate, f"{g.successes:,} of {g.size:,}", _rate(g))
            for g in self.groups
        ]
        title = f"Runs that {self._outcome.success}"
        picture = interval_chart(title, Axis("share of runs", 0, 1, format=percent), rows)
        return Figure(title, picture, f"With exact binomial 95% intervals.{self._row_key}")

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
            curve = rising if self._outcome.desired else Curve(x, y, low, high)
            curves.append(Line(self._series(group), curve))
        title = f"Time to {self._outcome.event_noun}{suffix}"
        named = f"runs that {self._outcome.success}"
        shares = Axis(named if len(named) <= MAX_LABEL else "share of runs", 0, 1, format=percent)
        note = f"Runs that {self._outcome.success}: Kaplan–Meier curves with 95% bands."
        if any(reason for group in groups for reason in group.other_endings):
            note += " A run that stopped for another reason counts as never getting there."
        picture = curve_chart(title, time, shares, curves, self.changes, stepped=True)
        return Figure(title, picture, note, [line.series for line in curves])

    def _dots(
        self, group: Group, value_of: Callable[[Finished], float], *, is_time: bool = False
    ) -> list[Dot]:
        dots = []
        for run in islice(group.runs(), self._most_dots):
            seed, ending = self._study.locate(run.number)[1], run.stopped or GOING
            value, happened = value_of(run), group.ending(run)[1]
            if not math.isnan(value):
                shown = figure(value) if happened or not is_time else "none"
                tip = f"Seed {seed}: {shown} ({ending} at {self._step_name} {run.step:,})"
                link = self._link(run.number) if self._link else None
                dots.append(Dot(value, tip, link, hollow=self.has_event and not happened))
        return dots

    def _durations(self) -> Figure:
        rows = [
            self._row(
                group,
                group.median_time,
                self.median_duration(group).split(" (")[0],
                f"Median {self.median_duration(group)}",
                self._dots(group, partial(_duration, group), is_time=True),
            )
            for group in self.groups
            if group.size
        ]
        title = f"Each run's time to {self._outcome.event_noun}"
        note = (
            f"A hollow dot had no {self._outcome.event_noun}, and stands at the study's end."
            " ◆ is the median, with its 95% interval."
        )
        return Figure(title, interval_chart(title, self._time_axis(), rows), note + self._row_key)

    def _final_values(self, metric: str) -> Iterator[Figure]:
        position, rows = self._store.metric_names.index(metric), []
        medians = [_Median.of(group.column(metric)) for group in self.groups]
        if not any(each.known for each in medians):
            return
        for group, middle in zip(self.groups, medians, strict=True):
            dots = self._dots(group, lambda run: np.frombuffer(run.metrics or b"")[position])
            tip = f"Median {middle.in_full}"
            rows.append(self._row(group, middle.estimate, middle.brief, tip, dots))
        values = [v for row in rows for v in (*row.estimate, *(dot.value for dot in row.dots))]
        title, meaning = f"{metric} at the end", self._study.model_class.metric_help.get(metric)
        note = f"{meaning.rstrip('.')}. " if meaning else ""
        note += "◆ is the median, with its 95% interval."
        if any(dot.hollow for row in rows for dot in row.dots):
            note += f" A hollow dot had no {self._outcome.event_noun}."
        picture = interval_chart(title, Axis.covering(metric, values), rows)
        yield Figure(title, picture, note + _partial_note(medians) + self._row_key)

    def _mean_histories(self, suffix: str, groups: list[Group]) -> Iterator[Figure]:
        legend = [self._series(group) for group in groups]
        by_group = [group.mean_histories(self._metrics) for group in groups]
        end = max(means[0].curve.x[-1] for means in by_group)
        time = Axis(self._step_name, 0, max(end, 1))
        for metric, *means in zip(self._metrics, *by_group, strict=True):
            if not any(each.counts.any() for each in means):
                continue
            title, lines, shortfalls = f"{metric} over time{suffix}", [], []
            for series, each, group in zip(legend, means, groups, strict=True):
                lines.append(_held_until(end, series, each, group.size))
                shortfalls.append(_shortfall(series.name, each, group.size))
            note = "The mean with its 95% band."
            note += " A run that has stopped counts with its last value." * self.has_event
            if lacking := "; ".join(filter(None, shortfalls)):
                note += f" Runs with no value yet are left out: {lacking}."
            heights = [1.15 * value for each in means for value in each.curve.y.tolist()]
            height = Axis.covering(metric, heights)
            picture = curve_chart(title, time, height, lines, self.changes, stepped=False)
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
        layers = self._heat_map_layers()
        for layer in range(min(layers, MAX_PANELS)):
            cells = np.arange(layer, len(self._study.cells), layers).reshape(len(x.labels), -1)
            others = label_of(dict(islice(self._study.cells[layer].items(), 2, None)))
            suffix = others and f", with {others}"
            if self.has_event:
                yield self._rate_map(suffix, x, y, cells.tolist())
            for metric in self._metrics[: 1 if self.has_event else 2]:
                yield from self._median_map(metric, suffix, x, y, cells.tolist())

    def _rate_map(
        self, suffix: str, x: Categories, y: Categories, cells: list[list[int]]
    ) -> Figure:
        rates = [[_rate_tile(Group(self._store, cell)) for cell in c] for c in cells]
        title = f"Runs that {self._outcome.success}{suffix}"
        return Figure(title, heat_map(title, x, y, rates), "The stronger the colour, the more.")

    def _median_map(
        self, metric: str, suffix: str, x: Categories, y: Categories, cells: list[list[int]]
    ) -> Iterator[Figure]:
        medians = {
            cell: _Median.of(Group(self._store, cell).column(metric)) for c in cells for cell in c
        }
        if not any(each.known for each in medians.values()):
            return
        scale = Axis.covering(metric, (each.estimate.value for each in medians.values()))

        def tile(cell: int) -> Tile:
            middle, value = medians[cell], medians[cell].estimate.value
            tip = f"{label_of(self._study.cells[cell])}: {middle.in_full}"
            return Tile(value if math.isnan(value) else scale.share(value), middle.brief, tip)

        title, tiles = f"Median {metric} at the end{suffix}", [list(map(tile, c)) for c in cells]
        note = f"The stronger the colour, the higher.{_partial_note(medians.values())}"
        yield Figure(title, heat_map(title, x, y, tiles), note)


class _Median(NamedTuple):
    """Of a metric at the end, over the runs that have a value for it."""

    estimate: Estimate
    known: int
    runs: int

    @classmethod
    def of(cls, values: Numbers) -> _Median:
        return cls(median(values), int((~np.isnan(values)).sum()), len(values))

    @property
    def brief(self) -> str:
        is_partial = 0 < self.known < self.runs
        return figure(self.estimate.value) + f" ({self.known:,} of {self.runs:,})" * is_partial

    @property
    def in_full(self) -> str:
        return with_interval(self.estimate) + _over(self.known, self.runs)


def _partial_note(medians: Iterable[_Median]) -> str:
    if all(each.known == each.runs for each in medians):
        return ""
    return " Some runs ended with no value; brackets count those that have one."


def _over(known: float, runs: int) -> str:
    return f", over {known:,.0f} of {runs:,} runs" if 0 < known < runs else ""


def _shortfall(label: str, means: Means, runs: int) -> str:
    """Where a mean lacks runs. Once it has a run, it keeps it."""
    short = (means.counts > 0) & (means.counts < runs)
    if not short.any():
        return ""
    fewest, most = means.counts[short][[0, -1]]
    span = f"{fewest:,.0f}" + f" to {most:,.0f}" * bool(most > fewest)
    until = "" if short[-1] else f" before {means.curve.x[short.nonzero()[0][-1] + 1]:,.0f}"
    return f"{label} has {span} of its {runs:,} runs{until}"


def _duration(group: Group, run: Finished) -> float:
    return group.ending(run)[0]


def _held_until(end: float, series: Series, means: Means, runs: int) -> Line:
    *ys, counts = (np.append(values, values[-1]) for values in (*means.curve[1:], means.counts))
    remarks = [_over(count, runs) for count in counts.tolist()]
    return Line(series, Curve(np.append(means.curve.x, end), *ys), remarks)


def _rate(group: Group) -> str:
    return f"{group.label}: {with_interval(group.success_rate, percent)} of {group.size:,} runs"


def _rate_tile(group: Group) -> Tile:
    return Tile(group.success_rate.value, percent(group.success_rate.value), _rate(group))
