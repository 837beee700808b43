"""Trials told without colours, so that those in different mazes can be compared."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from ..mazes import BEST_EXITS, FIRST_EXIT, INTRO, KINDS, LEFT, MAZES, STAY
from ..payloads import Setting
from ..playing import Tick, play
from .agent import Subject
from .transcript import BEHIND, final_result, prompt_of


class Room(Enum):
    """A recalled room, as seen from where the agent stands."""

    HERE = auto()
    ON_THE_LEFT = auto()
    ON_THE_RIGHT = auto()
    PASSED_BY = auto()
    SECOND = auto()
    """From the reward or punishment room no door leads to the others, so they go by order."""
    THIRD = auto()


SIDES = (Room.ON_THE_LEFT, Room.ON_THE_RIGHT)
A_ROOM = -1
"""The answer when a door leads to a room, of whatever colour."""

EVERY_TRIAL = list(product(range(len(MAZES)), range(len(KINDS))))
"""Pairs of a maze and a kind of starting room."""


class Event(NamedTuple):
    """A recall of a door of some room, or, with no room, a move through a door or a time-out."""

    door: int
    room: Room | None = None
    answer: int = A_ROOM


class Story(NamedTuple):
    maze: int
    kind: int
    events: list[Event]
    unasked: set[int]
    """The positions of the recalls that the memory offered by itself."""
    best: bool

    @property
    def trial(self) -> Setting:
        """The arguments that ask for its transcript."""
        return {"maze": self.maze + 1, "start": KINDS[self.kind]}


def stories_of(subject: Subject) -> list[Story]:
    return [
        _tell(play(subject.body, maze, kind, subject.rules), maze, kind)
        for maze, kind in EVERY_TRIAL
    ]


def recall(maze: int, room: int, door: int, name: Room) -> Event:
    result = BEHIND[maze][room][door]
    return Event(door, name, result if result >= FIRST_EXIT else A_ROOM)


def first_imaginings(stories: Iterable[Story]) -> list[tuple[Event, int]]:
    """What is imagined first while standing in the intro room, and how often. Commonest first."""
    imagined = ([event for event in story.events if event.room in SIDES] for story in stories)
    firsts = (Event(events[0].door, events[0].room) for events in imagined if events)
    return Counter(firsts).most_common()


def _tell(ticks: list[Tick], maze: int, kind: int) -> Story:
    """One door of a room gives away the other, so only a room's first recall is news."""
    events: list[Event] = []
    unasked: set[int] = set()
    known: set[int] = set()
    for number, tick in enumerate(ticks, start=1):
        if tick.recalled_room not in known:
            if prompt_of(tick) == "offered":
                unasked.add(len(events))
            name = _name(tick, maze, kind, len(known))
            events.append(recall(maze, tick.recalled_room, tick.recalled_door, name))
            known.add(tick.recalled_room)
        if tick.action != STAY or number == len(ticks):
            events.append(Event(tick.action))
    return Story(maze, kind, events, unasked, final_result(ticks, maze) == BEST_EXITS[kind])


def _name(tick: Tick, maze: int, kind: int, rooms_known: int) -> Room:
    if tick.recalled_room == tick.room:
        return Room.HERE
    if kind != INTRO:
        return Room.SECOND if rooms_known == 1 else Room.THIRD
    if tick.room != MAZES[maze].colours[INTRO]:
        return Room.PASSED_BY
    return SIDES[tick.recalled_room != BEHIND[maze][tick.room][LEFT]]
