"""An agent's strategy as a decision tree, grown from its trials. It predicts every door taken."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import reduce
from typing import NamedTuple, TypeVar

from ...model import Drawable
from ..mazes import BIG_PUNISHMENT, BIG_REWARD, DOORS, SMALL_PUNISHMENT, SMALL_REWARD, STAY
from .colours import OTHERWISE, tell_apart
from .stories import A_ROOM, HERE, Event, Story
from .transcript import place, what_if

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
    """Doors to take, then perhaps a fork: on the answer to a question, or on some colours."""

    stories: list[Story]
    moves: tuple[int, ...] = ()
    question: str = ""
    imagined: bool = False
    unasked: bool = False
    colours: str = ""
    branches: tuple[tuple[str, Node], ...] = ()

    @property
    def shape(self) -> Hashable:
        branches = tuple((answer, node.shape) for answer, node in self.branches)
        return self.moves, self.question, self.colours, branches

    @property
    def leaves(self) -> int:
        return sum(node.leaves for _, node in self.branches) or 1

    def joined(self, twin: Node) -> Node:
        """With the trials of another node of the same shape."""
        pairs = zip(self.branches, twin.branches, strict=True)
        return self._replace(
            stories=self.stories + twin.stories,
            unasked=self.unasked and twin.unasked,
            branches=tuple((answer, own.joined(other)) for (answer, own), (_, other) in pairs),
        )

    def describe(self) -> Drawable:
        return {
            "moves": _moves_in_words(self.moves),
            "question": self.question or (self.colours and f"What colour {self.colours}?"),
            "mark": "imagined" if self.imagined else "unasked" if self.unasked else "",
            "by_colours": bool(self.colours),
            "branches": [{"answer": answer, **node.describe()} for answer, node in self.branches],
            "trials": [story.trial for story in self.stories],
            "best": sum(story.best for story in self.stories),
        }


def strategy_of(stories: Iterable[Story]) -> Node:
    return _grow([_Rest(story, 0) for story in stories])


def _grow(rests: list[_Rest]) -> Node:
    """These stories have been the same so far, so only their colours can set them apart."""
    if len({rest.moves for rest in rests}) == 1:
        return Node([rest.story for rest in rests], rests[0].moves)
    ways = _split(rests, lambda rest: (rest.event.room, rest.event.door))
    if len(ways) > 1:
        return _fork_on_colours(list(ways.values()))
    if rests[0].event.room:
        return _fork_on_answers(rests)
    then = _grow(_onward(rests))
    return then._replace(moves=(rests[0].event.door, *then.moves))


def _fork_on_answers(rests: list[_Rest]) -> Node:
    groups = _split(rests, lambda rest: rest.event.answer)
    exits_first = sorted(groups, key=lambda answer: (answer == A_ROOM, answer))
    sequels = _merged({answer: _grow(_onward(groups[answer])) for answer in exits_first})
    if len(sequels) == 1:
        return sequels[0][1]
    door, room, _ = rests[0].event
    return Node(
        [rest.story for rest in rests],
        question=what_if(door, room),
        imagined=room != HERE,
        unasked=all(rest.told in rest.story.unasked for rest in rests),
        branches=tuple((_answers_in_words(answers), node) for answers, node in sequels),
    )


def _fork_on_colours(ways: list[list[_Rest]]) -> Node:
    nodes = [node for _, node in _merged(dict(enumerate(map(_grow, ways))))]
    if len(nodes) == 1:
        return nodes[0]
    colours, answers = tell_apart([node.stories for node in nodes])
    stories = [story for node in nodes for story in node.stories]
    pairs = zip(answers, nodes, strict=True)
    branches = sorted(pairs, key=lambda pair: (pair[0] == OTHERWISE, pair[0]))
    return Node(stories, colours=colours, branches=tuple(branches))


def _merged(sequels: dict[int, Node]) -> list[tuple[list[int], Node]]:
    """Sequels of the same shape become one. A fork that is left with one changes nothing."""
    alike = _split(sequels, lambda key: sequels[key].shape).values()
    return [(keys, reduce(Node.joined, (sequels[key] for key in keys))) for keys in alike]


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
