"""The colours that make an agent think differently in trials that are otherwise alike."""

from __future__ import annotations

from ..mazes import INTRO, LEFT, MAZES, RIGHT
from .stories import Story
from .transcript import BEHIND

Colourings = frozenset[tuple[int, ...]]
"""Each has a colour for each of the rooms in question."""

OTHERWISE: Colourings = frozenset()
FIRST = 2
"""The starting room. `LEFT` and `RIGHT` are the rooms behind the intro room's doors."""
_TELLING_ROOMS = ((FIRST,), (LEFT,), (RIGHT,), (FIRST, LEFT))
"""Simplest first. The last is all that an agent can know of the colours, so it always serves."""


def tell_apart(groups: list[list[Story]]) -> tuple[tuple[int, ...], list[Colourings]]:
    """The rooms whose colours set groups of trials apart, and those colours in each group."""

    def colourings(rooms: tuple[int, ...]) -> list[Colourings]:
        return [frozenset(_colours(story, rooms) for story in group) for group in groups]

    rooms = next(each for each in _TELLING_ROOMS if _distinct(colourings(each)))
    options = colourings(rooms)
    longest = max(options, key=len)
    return rooms, [OTHERWISE if each is longest and len(each) > 2 else each for each in options]


def _colours(story: Story, rooms: tuple[int, ...]) -> tuple[int, ...]:
    colours = MAZES[story.maze].colours
    left_right_first = (*BEHIND[story.maze][colours[INTRO]], colours[story.kind])
    return tuple(left_right_first[room] for room in rooms)


def _distinct(groups: list[Colourings]) -> bool:
    return len(set().union(*groups)) == sum(map(len, groups))
