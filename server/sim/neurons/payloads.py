"""What the page is told."""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from .network import MAX_WEIGHT, ROUNDING, Floats, Integers
from .trail import FOLLOWED

CONSTANTS = {"MAX_WEIGHT": MAX_WEIGHT, "ROUNDING": ROUNDING, "FOLLOWED": FOLLOWED}


class NeuronsFrame(TypedDict):
    edition: int
    holdsTable: bool
    sizes: list[int]
    weights: NDArray[np.float32] | Floats
    tie: float
    pattern: int | None
    rivals: NDArray[np.float32]


class PatternRow(TypedDict):
    row: int
    name: str
    inputs: NDArray[np.float32]
    targets: NDArray[np.float32]
    testing: bool


class Outline(TypedDict):
    edition: int
    count: int
    inputNames: list[str]
    targetNames: list[str]
    twoClasses: list[list[str] | None]  # For an output that tells two apart, their names.
    scaling: Floats
    marking: str
    bits: bool  # Whether every input is 0 or 1.
    side: int | None  # Of the grid, if the inputs are pixels.
    editingKey: str | None
    oneClassEach: bool  # Whether an edited pattern must have exactly one target on.
    mostPatterns: int
    sample: list[PatternRow]


class Page(TypedDict):
    patterns: list[PatternRow]


class Answers(TypedDict):
    training: Floats | Integers
    testing: Floats | Integers


class Score(TypedDict):
    target: str
    measure: str
    test: float | None
    training: float
    baseline: float
    text: str


class Scores(TypedDict):
    scores: list[Score]


class NoUpdate(TypedDict):
    pattern: None


class Update(TypedDict):
    pattern: PatternRow
    rate: float
    sources: Floats
    net: float
    output: float
    slope: float
    delta: float
    blame: list[tuple[float, float]]
    before: Floats
    after: Floats


class ErrorSurface(TypedDict):
    reaches: tuple[float, float]  # Each weight runs from minus this to plus this.
    errors: Floats
    path: Floats
    patterns: int
    sampled: bool
