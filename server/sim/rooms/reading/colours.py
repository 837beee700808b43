"""Words for the colours that make an agent think differently in trials that are otherwise alike."""

from __future__ import annotations

from ..mazes import COLOURS, INTRO, LEFT, MAZES, RIGHT
from .stories import Story
from .transcript import BEHIND

OTHERWISE = "any other colours"
_FIRST = 2
_ROOMS = {
    "is the first room": (_FIRST,),
    "is the left room": (LEFT,),
    "is the right room": (RIGHT,),
    "are the first room and the left room": (_FIRST, LEFT),
}
"""Simplest first. The last is all that an agent can know of the colours, so it always serves."""


def tell_apart(groups: list[list[Story]]) -> tuple[str, list[str]]:
    """The end of the question "What colour...", and its answer for each group of trials."""

    def answers(rooms: tuple[int, ...]) -> list[list[str]]:
        return [sorted({_colours(story, rooms) for story in group}) for group in groups]

    question = next(text for text, rooms in _ROOMS.items() if _distinct(answers(rooms)))
    options = answers(_ROOMS[question])
    either = ", or " if len(_ROOMS[question]) > 1 else " or "
    longest = max(options, key=len)
    return question, [
        OTHERWISE if each is longest and len(each) > 2 else either.join(each) for each in options
    ]


def _colours(story: Story, rooms: tuple[int, ...]) -> str:
    colours = MAZES[story.maze].colours
    left_right_first = (*BEHIND[story.maze][colours[INTRO]], colours[story.kind])
    return " and ".join(COLOURS[left_right_first[room]] for room in rooms)


def _distinct(groups: list[list[str]]) -> bool:
    return len(set().union(*groups)) == sum(map(len, groups))
