"""What the page is told."""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from .creatures import EYES, MOTORS, RECEPTORS, Reals, Whole
from .ground import KINDS
from .requests import MAX_POINTS

CONSTANTS: dict[str, object] = {"KINDS": KINDS, "MOST_POINTS": MAX_POINTS}
CONSTANTS |= {"EYES": EYES, "RECEPTORS": RECEPTORS, "MOTORS": MOTORS}


class Eye(TypedDict):
    ahead: np.float32
    aside: np.float32


class CrypsisFrame(TypedDict):
    width: int
    height: int
    fine: int
    eye: Eye
    growingTicks: int
    ground: NDArray[np.uint8]
    berries: NDArray[np.uint16]
    places: NDArray[np.uint16]
    headings: Reals
    colour: Reals
    alive: NDArray[np.uint8]
    age: NDArray[np.uint16]


class Genome(TypedDict):
    number: int
    colour: float
    weights: Reals


class Portrait(Genome):
    generation: int
    alive: bool
    age: int
    eaten: int
    contrast: float
    senses: Reals
    hidden: Reals
    motors: Reals


class Elders(TypedDict):
    colour: Reals
    weights: Reals
    eaten: Whole
    age: Whole
    alive: Whole


class Family(TypedDict):
    generation: int
    elders: Elders
    ranking: NDArray[np.int64]
    breeders: int
    bySurvival: bool
    shuffled: bool
    parents: Whole
    mates: Whole
    colours: Reals
    parent: Genome | None
    mate: Genome | None
    fromMate: NDArray[np.uint8]
    child: Genome


class Colours(TypedDict):
    generations: NDArray[np.int64]
    creatures: NDArray[np.uint16]
    cells: NDArray[np.uint16]


class Trial(TypedDict):
    generation: int
    evolved: float
    shuffled: float
