"""What the page is told. Rooms, doors and results are numbered as in `mazes`."""

from __future__ import annotations

from typing import Literal, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from .mazes import COLOURS, DOORS, FIRST_EXIT, KINDS, MAZES, STAY, Kind
from .metrics import IMAGINING, SOLVED

CONSTANTS: dict[str, object] = {"STAY": STAY, "FIRST_EXIT": FIRST_EXIT, "MAZES": len(MAZES)}
CONSTANTS |= {"KINDS": KINDS, "COLOURS": COLOURS, "DOORS": DOORS}
CONSTANTS |= {"SOLVED": SOLVED, "IMAGINING": IMAGINING}

Prompt = Literal["offered", "room", "asked"]
"""Who chose the memory: nobody, the network for the room alone, or the network for the door too."""


class RoomsFrame(TypedDict):
    best: int


class Setting(TypedDict):
    maze: int
    start: Kind


class Layout(TypedDict):
    maze: int
    unseen: bool
    rooms: dict[str, int]  # The colour of each kind of room.
    results: list[list[int]]  # Behind each door of each colour: a colour, or an exit.
    description: str


class Atlas(TypedDict):
    mazes: list[Layout]
    questions: list[list[str]]  # By room and door.
    places: list[str]  # By result.
    best_exits: dict[str, int]  # By kind of starting room.


class Thought(TypedDict):
    room: int
    cue: list[float]
    recalled_room: int
    recalled_door: int
    recalled_result: int
    memory: list[int]
    units: list[int]
    outputs: list[int]
    action: int
    prompt: Prompt
    imagined: bool
    question: str
    answer: str
    deed: str


class Transcript(TypedDict):
    thoughts: list[Thought]  # One for each tick.
    best: bool
    ending: str


class Trial(Transcript, Layout, Setting):
    generation: int
    lobectomy: bool
    weakened: float
    memory_links: list[list[int]]  # Pairs of the memory's units, the lower first.
    silenced: list[int]  # Units, numbered from 1.
    weights: NDArray[np.float32]  # The genome, a row for each unit.


class Branch(TypedDict):
    answer: NotRequired[str]  # What leads here; then come doors to take, and perhaps a question.
    moves: str
    question: str
    mark: Literal["imagined", "unasked", ""]
    by_colours: bool  # Whether the question is of the colours, and not to the memory.
    branches: list[Branch]
    trials: list[Setting]
    best: int


class SourceCase(Setting):
    figure: int
    summary: str
    alike: bool


class Strategy(TypedDict):
    tree: Branch
    leaves: int
    failures: list[Setting]
    imagines: dict[str, int]  # What it imagines first in the intro room, and in how many mazes.
    like_source: int
    cases: list[SourceCase]


class Retest(TypedDict):
    before: dict[str, float]
    after: dict[str, float]
    stuck: int
    losses: list[int]


class Weakening(TypedDict):
    weakened: list[float]  # The share that the links to the memory have lost.
    correct: dict[str, list[float]]  # At each of those, by kind of starting room.
