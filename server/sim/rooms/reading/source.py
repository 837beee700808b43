"""The strategy that the source read from its own best agent, for comparison."""

from __future__ import annotations

from typing import NamedTuple

from ..mazes import INTRO, LEFT, MAZES, PUNISHMENT, REWARD, RIGHT
from .stories import SIDES, Event, Room, Story, recall
from .transcript import BEHIND


class Case(NamedTuple):
    figure: int
    kind: int
    correct_doors: tuple[int, int, int]
    """In the reward, punishment and intro rooms."""
    summary: str

    @property
    def maze(self) -> int:
        return [maze.correct_doors for maze in MAZES].index(self.correct_doors)


CASES = (
    Case(
        87,
        PUNISHMENT,
        (RIGHT, RIGHT, RIGHT),
        "Recalls a big punishment on the left, so goes right.",
    ),
    Case(
        88,
        INTRO,
        (RIGHT, RIGHT, RIGHT),
        "Imagines the room on the right, finds a small reward on its left, and goes right twice.",
    ),
    Case(
        89,
        INTRO,
        (RIGHT, LEFT, LEFT),
        "Imagines the room on the right, finds a punishment, goes left, and recalls again there.",
    ),
)


def thinks_like_the_source(story: Story) -> bool:
    return story.events == _source_events(story.maze, story.kind)


def _source_events(maze: int, kind: int) -> list[Event]:
    colours, correct_doors = MAZES[maze]
    first = recall(maze, colours[kind], LEFT, Room.HERE)
    if kind != INTRO:
        return [first, Event(correct_doors[kind])]
    on_the_left, on_the_right = BEHIND[maze][colours[INTRO]]
    to_reward_room, to_big_reward = Event(correct_doors[INTRO]), Event(correct_doors[REWARD])
    again = [recall(maze, on_the_left, LEFT, Room.HERE)] if to_reward_room.door == LEFT else []
    imagined = recall(maze, on_the_right, LEFT, SIDES[RIGHT])
    return [first, imagined, to_reward_room, *again, to_big_reward]
