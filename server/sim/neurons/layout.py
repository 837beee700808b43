"""How a table's columns became a network's units: what it takes to name answers and read more."""

from __future__ import annotations

from typing import Literal, Self

import numpy as np
from pydantic import Field, model_validator
from pydantic_core import from_json

from ..errors import InputError
from ..schema import Schema
from ..state import Arrays, checked, require
from .network import Integers
from .patterns import MAX_CATEGORIES, MAX_INPUTS, MAX_TARGETS, Patterns
from .scoring import HIGHEST, NEAR


class Variable(Schema):
    """A column that is an input or a target."""

    name: str
    letter: str = ""
    kind: Literal["amount", "numbers", "words", "truths"] = "amount"
    classes: list[str] = Field(default_factory=list, max_length=MAX_CATEGORIES)
    match_case: bool = False

    @model_validator(mode="after")
    def _numbers_are_numbers(self) -> Self:
        for name in self.classes if self.kind == "numbers" else ():
            float(name)
        return self

    @property
    def units(self) -> int:
        """Three or more classes have one each. Two share one, which is on for the second."""
        return len(self.classes) if len(self.classes) > 2 else 1


class Layout(Schema):
    version: Literal[1] = 1
    header: bool = True
    inputs: list[Variable] = Field(min_length=1, max_length=MAX_INPUTS)
    targets: list[Variable] = Field(min_length=1, max_length=MAX_TARGETS)
    row_names: Variable | None = None

    def as_data(self, rows: Integers) -> Arrays:
        # Steps between rows are nearly all 1, which packs into a link.
        text = self.model_dump_json().encode()
        return {"layout": np.frombuffer(text, np.uint8), "row_steps": np.diff(rows, prepend=0)}

    @classmethod
    def from_data(cls, data: Arrays, patterns: Patterns, product: bool) -> Layout:
        try:
            content = from_json(checked(data, "layout", np.uint8, (None,)).tobytes())
        except ValueError:
            raise InputError("The names of the table's columns cannot be read") from None
        layout = cls.parse(content)
        units = [sum(each.units for each in side) for side in (layout.inputs, layout.targets)]
        fits = units == [patterns.inputs.shape[1] - product, patterns.targets.shape[1]]
        require(fits, "the table's columns do not match its patterns")
        checked(data, "row_steps", np.int64, (len(patterns.testing),))
        return layout

    @classmethod
    def implied_by(cls, patterns: Patterns, marking: int, product: bool) -> Layout:
        """For built-in tasks, and for tables that were saved without one."""
        names = patterns.names
        inputs = [Variable(name=name) for name in names.inputs[: len(names.inputs) - product]]
        ends = np.cumsum(patterns.scaling[len(names.inputs) :], axis=1)
        targets = [
            Variable(name=name, kind="numbers", classes=[f"{end:.15g}" for end in pair])
            for name, pair in zip(names.targets, ends, strict=True)
        ]
        if marking == NEAR:
            targets = [Variable(name=name) for name in names.targets]
        elif marking == HIGHEST and len(names.targets) > 2:
            targets = [Variable(name="class", kind="words", classes=names.targets)]
        return cls(inputs=inputs, targets=targets)


def spans(variables: list[Variable]) -> list[tuple[Variable, slice]]:
    """Each variable with the numbers of its units."""
    ends = np.cumsum([variable.units for variable in variables]).tolist()
    return [(each, slice(end - each.units, end)) for each, end in zip(variables, ends, strict=True)]
