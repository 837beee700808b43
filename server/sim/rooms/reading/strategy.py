"""An agent's strategy as a decision tree, grown from its trials. It predicts every door taken."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import reduce
from typing import NamedTuple, TypeVar

from .colours import Colourings, tell_apart
from .stories import A_ROOM, Event, Story

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)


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
    question: Event | None = None
    unasked: bool = False
    by_answer: tuple[tuple[tuple[int, ...], Node], ...] = ()
    coloured_rooms: tuple[int, ...] = ()
    by_colours: tuple[tuple[Colourings, Node], ...] = ()

    @property
    def shape(self) -> Hashable:
        forks = (*self.by_answer, *self.by_colours)
        branches = frozenset((key, node.shape) for key, node in forks)
        return self.moves, self.question, self.coloured_rooms, branches

    @property
    def leaves(self) -> int:
        return sum(node.leaves for _, node in (*self.by_answer, *self.by_colours)) or 1

    def joined(self, twin: Node) -> Node:
        """With the trials of another node of the same shape."""
        return self._replace(
            stories=self.stories + twin.stories,
            unasked=self.unasked and twin.unasked,
            by_answer=_joined(self.by_answer, dict(twin.by_answer)),
            by_colours=_joined(self.by_colours, dict(twin.by_colours)),
        )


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
        question=Event(door, room),
        unasked=all(rest.told in rest.story.unasked for rest in rests),
        by_answer=tuple((tuple(answers), node) for answers, node in sequels),
    )


def _fork_on_colours(ways: list[list[_Rest]]) -> Node:
    nodes = [node for _, node in _merged(dict(enumerate(map(_grow, ways))))]
    if len(nodes) == 1:
        return nodes[0]
    rooms, colourings = tell_apart([node.stories for node in nodes])
    stories = [story for node in nodes for story in node.stories]
    return Node(
        stories, coloured_rooms=rooms, by_colours=tuple(zip(colourings, nodes, strict=True))
    )


def _joined(
    branches: Iterable[tuple[Key, Node]], twins: dict[Key, Node]
) -> tuple[tuple[Key, Node], ...]:
    return tuple((key, node.joined(twins[key])) for key, node in branches)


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
