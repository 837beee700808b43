"""An agent's strategy as a decision tree, grown from its trials. It predicts every door taken."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from ...model import Drawable
from ..mazes import (
    BIG_PUNISHMENT,
    BIG_REWARD,
    COLOURS,
    DOORS,
    LEFT,
    MAZES,
    RIGHT,
    SMALL_PUNISHMENT,
    SMALL_REWARD,
    STAY,
)
from .stories import A_ROOM, HERE, Event, Story
from .transcript import BEHIND, place, what_if

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

_PAIRS = {
    (BIG_REWARD, SMALL_REWARD): "a reward",
    (SMALL_PUNISHMENT, BIG_PUNISHMENT): "a punishment",
}


class _Rest(NamedTuple):
    """A story, and how much of it the tree has told so far."""

    story: Story
    told: int

    @property
    def event(self) -> Event:
        return self.story.events[self.told]

    @property
    def moves(self) -> tuple[int, ...]:
        return tuple(event.door for event in self.story.events[self.told :] if not event.room)


class Node(NamedTuple):
    """Doors to take, then perhaps a question. Branches with no question go by the colours."""

    stories: list[Story]
    moves: tuple[int, ...] = ()
    question: str = ""
    imagined: bool = False
    unasked: bool = False
    branches: tuple[tuple[str, Node], ...] = ()

    @property
    def shape(self) -> Hashable:
        return self.moves, self.question, tuple((say, to.shape) for say, to in self.branches)

    @property
    def leaves(self) -> int:
        return sum(node.leaves for _, node in self.branches) or 1

    def describe(self) -> Drawable:
        return {
            "moves": _moves_in_words(self.moves),
            "question": self.question,
            "imagined": self.imagined,
            "unasked": self.unasked,
            "branches": [{"answer": answer, **node.describe()} for answer, node in self.branches],
            "trials": [story.trial for story in self.stories],
            "best": sum(story.best for story in self.stories),
        }


def strategy_of(stories: Iterable[Story]) -> Node:
    return _grow([_Rest(story, 0) for story in stories])


def _grow(rests: list[_Rest]) -> Node:
    stories = [rest.story for rest in rests]
    if len({rest.moves for rest in rests}) == 1:
        return Node(stories, rests[0].moves)
    ways = _split(rests, lambda rest: (rest.event.room, rest.event.door))
    if len(ways) > 1:
        return Node(stories, branches=_by_colours(list(ways.values())))
    if rests[0].event.room:
        return _ask(rests)
    then = _grow(_onward(rests))
    return then._replace(moves=(rests[0].event.door, *then.moves))


def _ask(rests: list[_Rest]) -> Node:
    """Answers with the same sequel share a branch, and a question that changes nothing goes."""
    groups = _split(rests, lambda rest: rest.event.answer)
    sequels = {answer: _grow(_onward(group)) for answer, group in groups.items()}
    exits_first = sorted(groups, key=lambda answer: (answer == A_ROOM, answer))
    branches = []
    for answers in _split(exits_first, lambda answer: sequels[answer].shape).values():
        together = [rest for answer in answers for rest in groups[answer]]
        sequel = _grow(_onward(together)) if answers[1:] else sequels[answers[0]]
        branches.append((_answers_in_words(answers), sequel))
    if len(branches) == 1:
        return branches[0][1]
    door, room, _ = rests[0].event
    return Node(
        [rest.story for rest in rests],
        question=what_if(door, room),
        imagined=room != HERE,
        unasked=all(rest.told in rest.story.unasked for rest in rests),
        branches=tuple(branches),
    )


def _by_colours(ways: list[list[_Rest]]) -> tuple[tuple[str, Node], ...]:
    ways = sorted(ways, key=len, reverse=True)
    return tuple(zip(_colour_conditions(ways), map(_grow, ways), strict=True))


def _colour_conditions(ways: list[list[_Rest]]) -> list[str]:
    """The colour of one room, if that is enough to tell the ways apart."""
    for room, door in (("first room", None), ("left room", LEFT), ("right room", RIGHT)):
        colours = [{_colour(rest.story, door) for rest in way} for way in ways]
        seen = [colour for each in colours for colour in each]
        if len(seen) == len(set(seen)) and max(seen) < len(COLOURS):
            names = (" or ".join(COLOURS[colour] for colour in sorted(each)) for each in colours)
            return [f"if the {room} is {name}" for name in names]
    return ["with some colours", *["with other colours"] * (len(ways) - 1)]


def _colour(story: Story, door: int | None) -> int:
    """Of the starting room, or of what lies behind one of its doors."""
    start = MAZES[story.maze].colours[story.kind]
    return start if door is None else int(BEHIND[story.maze][start][door])


def _onward(rests: list[_Rest]) -> list[_Rest]:
    return [_Rest(story, told + 1) for story, told in rests]


def _split(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def _answers_in_words(answers: list[int]) -> str:
    names = ["another room" if answer == A_ROOM else place(answer) for answer in answers]
    text = " or ".join(names)
    for pair, name in _PAIRS.items():
        text = text.replace(" or ".join(map(place, pair)), name)
    return text


def _moves_in_words(moves: tuple[int, ...]) -> str:
    steps = ["wait too long" if door == STAY else f"go {DOORS[door]}" for door in moves]
    return ", then ".join(steps).replace("then go ", "then ")
