"""The four kinds of chart in a study's report."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from markupsafe import Markup

from ...wording import figure, percent
from ..statistics import Curve, Estimate
from .drawing import Axis, Sheet, add, evenly, margin_for

PALETTE_SIZE = 6
ROW_HEIGHT = 30.0
MAX_POINTS = 250
HOVER_ZONES = 24
MAX_MARKS = 40


class Series(NamedTuple):
    name: str
    """Such as `mode=both`. The stylesheet gives some of these a colour of their own."""
    position: int

    @property
    def css_class(self) -> str:
        return f"series-{self.position % PALETTE_SIZE}"

    def layer(self, sheet: Sheet) -> Element:
        return add(sheet.root, "g", class_=self.css_class, data_series=self.name)


class Line(NamedTuple):
    series: Series
    curve: Curve
    remarks: Sequence[str] = ()
    """For each point, what follows its value on hover."""


class Dot(NamedTuple):
    value: float
    tip: str
    link: str | None
    hollow: bool


class Row(NamedTuple):
    label: str
    series: Series
    estimate: Estimate
    reading: str
    tip: str
    dots: Sequence[Dot] = ()


def interval_text(estimate: Estimate, write: Callable[[float], str]) -> str:
    return "" if math.isnan(estimate.low) else f"{write(estimate.low)} to {write(estimate.high)}"


def with_interval(estimate: Estimate, write: Callable[[float], str] = figure) -> str:
    value = "–" if math.isnan(estimate.value) else write(estimate.value)
    interval = interval_text(estimate, write)
    return f"{value} ({interval})" if interval else value


def interval_chart(description: str, axis: Axis, rows: Sequence[Row]) -> Markup:
    """A row for each group: its runs as dots, and an estimate with its interval."""
    left, right = margin_for(row.label for row in rows), margin_for(row.reading for row in rows)
    sheet = Sheet(description, left, ROW_HEIGHT * len(rows), right - 12)
    sheet.draw_x_axis(axis)
    for position, row in enumerate(rows):
        y, layer = sheet.top + ROW_HEIGHT * (position + 0.5), row.series.layer(sheet)
        sheet.label_row(row.label, y)
        add(sheet.root, "text", row.reading, x=sheet.right + 10, y=y + 4, class_="reading")
        for index, dot in enumerate(row.dots):
            # The golden ratio spreads dots evenly, and each stays put as more arrive.
            offset = ((index * 0.618 + 0.5) % 1 - 0.5) * ROW_HEIGHT * 0.68
            parent = (
                add(layer, "a", href=dot.link, target="_blank", tabindex=-1) if dot.link else layer
            )
            x, style = sheet.x(axis, dot.value), "run hollow" if dot.hollow else "run"
            add(parent, "circle", cx=x, cy=y + offset, r=3, class_=style, tip=dot.tip)
        value, low, high = row.estimate
        estimate = add(layer, "g", class_="estimate over" if row.dots else "estimate", tip=row.tip)
        if math.isfinite(low) and not math.isnan(high):
            start, end = sheet.x(axis, low), sheet.x(axis, high)
            add(estimate, "path", d=f"M{start:.1f} {y - 4}v8m0-4H{end:.1f}m0-4v8")
        if math.isfinite(value):
            add(
                estimate,
                "path",
                d=f"M{sheet.x(axis, value):.1f} {y - 5}l5 5-5 5-5-5z",
                class_="point",
            )
    return sheet.markup()


def curve_chart(
    description: str,
    x: Axis,
    y: Axis,
    curves: Sequence[Line],
    marks: Mapping[int, str],
    *,
    stepped: bool,
) -> Markup:
    """`marks` names the steps at which something was changed."""
    sheet = Sheet(description, 56, 210)
    sheet.draw_x_axis(x)
    sheet.draw_y_axis(y)

    def outline(xs: Sequence[float], ys: Sequence[float]) -> list[str]:
        if stepped:
            xs, ys = np.repeat(xs, 2)[1:].tolist(), np.repeat(ys, 2)[:-1].tolist()
        points = zip(xs, ys, strict=True)
        return [f"{sheet.x(x, a):.1f} {sheet.y(y, b):.1f}" for a, b in points if math.isfinite(b)]

    for series, curve, _ in curves:
        shown = evenly(len(curve.x), MAX_POINTS)
        xs, middle, low, high = (values[shown].tolist() for values in curve)
        layer, band = series.layer(sheet), outline(xs, high) + outline(xs, low)[::-1]
        if band:
            add(layer, "path", d=f"M{'L'.join(band)}z", class_="band")
        if line := outline(xs, middle):
            add(layer, "path", d=f"M{'L'.join(line)}", class_="line")
    _add_hover_zones(sheet, x, y, curves)
    _add_marks(sheet, x, [(step, text) for step, text in marks.items() if step <= x.high])
    return sheet.markup()


def _add_marks(sheet: Sheet, x: Axis, marks: Sequence[tuple[int, str]]) -> None:
    """Each has its words on hover, and beside it where there is room."""
    free_from = sheet.left
    for step, text in (marks[index] for index in evenly(len(marks), MAX_MARKS)):
        at, width = sheet.x(x, step), margin_for([text])
        line = f"M{at:.1f} {sheet.top}V{sheet.bottom}"
        add(sheet.root, "path", d=line, class_="change", tip=f"{x.title} {step:,}: {text}")
        start = at if at + width <= sheet.right else at - width
        if start >= free_from:
            side, shift = ("start", 4) if start == at else ("end", -4)
            add(sheet.root, "text", text, x=at + shift, y=sheet.top + 10, class_=side)
            free_from = start + width


def _add_hover_zones(sheet: Sheet, x: Axis, y: Axis, curves: Sequence[Line]) -> None:
    spaced = np.geomspace if x.logarithmic else np.linspace
    width = (sheet.right - sheet.left) / HOVER_ZONES
    for at in spaced(x.low, x.high, HOVER_ZONES + 1).round().tolist():
        lines = [f"{x.title} {at:,.0f}"]
        for series, curve, remarks in curves:
            index = max(int(np.searchsorted(curve.x, at, "right")) - 1, 0)
            estimate = Estimate(*(float(values[index]) for values in curve[1:]))
            remark = remarks[index] if remarks else ""
            lines.append(f"{series.name}: {with_interval(estimate, y.format)}{remark}")
        box = {"x": sheet.x(x, at) - width / 2, "y": sheet.top, "height": sheet.bottom - sheet.top}
        add(sheet.root, "rect", None, **box, width=width, class_="zone", tip="\n".join(lines))


class Tile(NamedTuple):
    share: float
    """From 0 for the palest to 1 for the darkest; NaN while there is no result."""
    text: str
    tip: str


class Categories(NamedTuple):
    title: str
    labels: Sequence[str]


def heat_map(
    description: str, x: Categories, y: Categories, tiles: Sequence[Sequence[Tile]]
) -> Markup:
    """`tiles[column][row]`, with the first row at the bottom."""
    height = min(34.0, 340 / len(y.labels))
    sheet = Sheet(description, 16 + margin_for(y.labels), height * len(y.labels))
    width = (sheet.right - sheet.left) / len(x.labels)
    for column in evenly(len(x.labels), int((sheet.right - sheet.left) / margin_for(x.labels))):
        middle = sheet.left + width * (column + 0.5)
        add(sheet.root, "text", x.labels[column], x=middle, y=sheet.bottom + 15, class_="middle")
    for row in evenly(len(y.labels), 20):
        sheet.label_row(y.labels[row], sheet.bottom - height * (row + 0.5))
    for column, stack in enumerate(tiles):
        for row, tile in enumerate(stack):
            left, top = sheet.left + width * column, sheet.bottom - height * (row + 1)
            depth = 0 if math.isnan(tile.share) else 0.08 + 0.92 * tile.share
            box = {"x": left, "y": top, "width": width, "height": height}
            add(
                sheet.root,
                "rect",
                None,
                **box,
                fill_opacity=percent(depth),
                class_="tile",
                tip=tile.tip,
            )
            if width >= 7 * len(tile.text) and height >= 14:
                style = "middle on-dark" if depth > 0.62 else "middle on-pale"
                add(
                    sheet.root,
                    "text",
                    tile.text,
                    x=left + width / 2,
                    y=top + height / 2 + 4,
                    class_=style,
                )
    sheet.title_x(x.title)
    sheet.title_y(y.title)
    return sheet.markup()
