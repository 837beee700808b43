"""What the page is told."""

from typing import NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from .brain import INPUT_NAMES, KIND_NAMES, WAYS
from .genes import WEIGHT_OF_GENE
from .strokes import DIGITS, MOST_MOVES

CONSTANTS = {
    "KINDS": KIND_NAMES,
    "INNER": {name: INPUT_NAMES.index(name) for name in INPUT_NAMES[-4:]},
    "ACTION": {way: action for action, way in enumerate(WAYS)},
    "STRONGEST": round(float(WEIGHT_OF_GENE.max()), 6),
    "DIGITS": DIGITS,
    "MOST_MOVES": MOST_MOVES,
}


class Scenery(TypedDict):
    size: int
    grass: NDArray[np.uint8]
    things: NDArray[np.uint8]
    ids: NDArray[np.uint8]
    looks: NDArray[np.uint8]


class Ending(TypedDict):
    cause: str
    share: float
    lastCause: str


class WorldFrame(Scenery):
    paintedPredators: int
    fixedPredators: int
    ending: Ending | None


class Found(TypedDict):
    id: int | None


class Parent(TypedDict):
    id: int
    alive: bool


class Life(TypedDict):
    x: int
    y: int
    age: int
    generation: int
    energy: float
    health: float
    parents: list[Parent]


class Sighting(TypedDict):
    kind: str
    distance: int


class Mind(TypedDict):
    sees: list[Sighting | None]  # In the order of `WAYS`.
    chances: list[float]
    inTree: bool
    lastMove: int | None
    lastEvaluation: float | None
    evaluation: float
    signal: int
    inborn: NDArray[np.float32]  # By input and output: evaluation, high bit, low bit.
    learned: NDArray[np.float32]
    change: NDArray[np.float32]


class Death(TypedDict):
    cause: str
    tick: int
    age: int


class Report(TypedDict):
    id: int
    tick: int
    children: list[int]
    life: NotRequired[Life]
    mind: NotRequired[Mind]
    death: NotRequired[Death]
    unborn: NotRequired[bool]
