"""Axes and marks as SVG. Colours and type come from `results.css`, so they follow the theme."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
from markupsafe import Markup

WIDTH = 520
RIGHT_MARGIN = 18
CHARACTER_WIDTH = 6.8


def compact(value: float) -> str:
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= max(size, 1e4):
            return f"{value / size:.4g}{suffix}"
    return f"{value:,.5g}"


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    logarithmic: bool = False
    format: Callable[[float], str] = compact

    @classmethod
    def covering(cls, title: str, values: Iterable[float]) -> Axis:
        finite = [0.0, *filter(math.isfinite, values)]
        low, high = min(finite), max(finite)
        return cls(title, low, high * 1.03 if high > low else 1)

    def share(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        if self.logarithmic:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def ticks(self) -> list[float]:
        if self.logarithmic:
            powers = range(math.floor(math.log10(self.low)), math.floor(math.log10(self.high)) + 1)
            multiples = (1, 2, 5) if len(powers) <= 3 else (1,)
            ticks = (n * 10.0**power for power in powers for n in multiples)
            return [tick for tick in ticks if self.low <= tick <= self.high]
        rough = (self.high - self.low) / 5
        decade = 10.0 ** math.floor(math.log10(rough))
        stride = next(decade * n for n in (1, 2, 2.5, 5, 10) if decade * n >= rough * 0.999)
        first, last = math.ceil(self.low / stride), math.floor(self.high / stride + 1e-9)
        return [stride * count for count in range(first, last + 1)]


def add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    """`class_` and `data_series` become `class` and `data-series`; `tip` is shown on hover."""
    tip = attributes.pop("tip", None)
    named = {
        name.rstrip("_").replace("_", "-"): f"{value:.1f}"
        if isinstance(value, float)
        else str(value)
        for name, value in attributes.items()
    }
    node = SubElement(parent, tag, named)
    node.text = text
    if tip:
        add(node, "title", str(tip))
    return node


class Sheet:
    """A picture with a plotting area inside its margins."""

    def __init__(self, description: str, left: float, plot_height: float, right: float = 0) -> None:
        self.left, self.right = left, WIDTH - RIGHT_MARGIN - right
        self.top, self.bottom = 8.0, 8.0 + plot_height
        box = f"0 0 {WIDTH} {self.bottom + 38:.0f}"
        self.root = Element("svg", {"viewBox": box, "role": "group", "aria-label": description})

    def x(self, axis: Axis, value: float) -> float:
        return self.left + (self.right - self.left) * axis.share(value)

    def y(self, axis: Axis, value: float) -> float:
        return self.bottom - (self.bottom - self.top) * axis.share(value)

    def draw_x_axis(self, axis: Axis) -> None:
        for tick in axis.ticks():
            x = self.x(axis, tick)
            add(self.root, "path", d=f"M{x:.1f} {self.top}V{self.bottom}", class_="grid")
            add(self.root, "text", axis.format(tick), x=x, y=self.bottom + 15, class_="middle")
        self.title_x(axis.title)

    def draw_y_axis(self, axis: Axis) -> None:
        for tick in axis.ticks():
            y = self.y(axis, tick)
            add(self.root, "path", d=f"M{self.left} {y:.1f}H{self.right}", class_="grid")
            self.label_row(axis.format(tick), y)
        self.title_y(axis.title)

    def label_row(self, text: str, y: float) -> None:
        add(self.root, "text", text, x=self.left - 8, y=y + 4, class_="end")

    def title_x(self, title: str) -> None:
        middle = (self.left + self.right) / 2
        add(self.root, "text", title, x=middle, y=self.bottom + 33, class_="middle title")

    def title_y(self, title: str) -> None:
        turn = f"translate(11 {(self.top + self.bottom) / 2:.0f}) rotate(-90)"
        add(self.root, "text", title, transform=turn, class_="middle title")

    def markup(self) -> Markup:
        return Markup(tostring(self.root, encoding="unicode"))


def margin_for(labels: Iterable[str]) -> float:
    return min(14 + CHARACTER_WIDTH * max(map(len, labels), default=0), WIDTH * 0.55)


def evenly(count: int, most: int) -> list[int]:
    """Up to `most` positions among `count`, the first and the last included."""
    return sorted(set(np.linspace(0, count - 1, min(count, most)).round().astype(int).tolist()))
