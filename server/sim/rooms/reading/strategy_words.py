"""A strategy tree in words, for the page and the terminal."""

from __future__ import annotations

from ..mazes import (
    BIG_PUNISHMENT,
    BIG_REWARD,
    COLOURS,
    DOORS,
    LEFT,
    RIGHT,
    SMALL_PUNISHMENT,
    SMALL_REWARD,
    STAY,
)
from ..payloads import Branch
from .colours import FIRST, OTHERWISE, Colourings
from .stories import A_ROOM, Event, Room
from .strategy import Node
from .transcript import place, what_if

_RECALLED: dict[Room | None, str] = {
    Room.HERE: "this room",
    Room.ON_THE_LEFT: "the room on the left",
    Room.ON_THE_RIGHT: "the room on the right",
    Room.PASSED_BY: "the room that I passed by",
    Room.SECOND: "another room",
    Room.THIRD: "the third room",
}
_COLOURED = {FIRST: "the first room", LEFT: "the left room", RIGHT: "the right room"}
_OF_EITHER_SIZE = {
    "a reward": {BIG_REWARD, SMALL_REWARD},
    "a punishment": {SMALL_PUNISHMENT, BIG_PUNISHMENT},
}


def describe(node: Node) -> Branch:
    by_answer = [(_results(results), branch) for results, branch in node.by_answer]
    by_name = sorted(node.by_colours, key=lambda fork: (fork[0] == OTHERWISE, _colours(fork[0])))
    by_colours = [(_colours(colourings), branch) for colourings, branch in by_name]
    imagined = node.question and node.question.room != Room.HERE
    return {
        "moves": _moves(node.moves),
        "question": _question(node),
        "mark": "imagined" if imagined else "unasked" if node.unasked else "",
        "by_colours": bool(by_colours),
        "branches": [{"answer": text, **describe(each)} for text, each in by_answer + by_colours],
        "trials": [story.trial for story in node.stories],
        "best": sum(story.best for story in node.stories),
    }


def recalled_door(recall: Event) -> str:
    return f"the {DOORS[recall.door]} door of {_RECALLED[recall.room]}"


def _question(node: Node) -> str:
    if node.question:
        return what_if(node.question.door, _RECALLED[node.question.room])
    rooms = [_COLOURED[room] for room in node.coloured_rooms]
    verb = "are" if len(rooms) > 1 else "is"
    return f"What colour {verb} {' and '.join(rooms)}?" if rooms else ""


def _results(results: tuple[int, ...]) -> str:
    names = {result: "another room" if result == A_ROOM else place(result) for result in results}
    for name, sizes in _OF_EITHER_SIZE.items():
        if sizes <= names.keys():
            names.update(dict.fromkeys(sizes, name))
    return " or ".join(dict.fromkeys(names.values()))


def _colours(colourings: Colourings) -> str:
    if colourings == OTHERWISE:
        return "any other colours"
    either = ", or " if any(len(each) > 1 for each in colourings) else " or "
    return either.join(sorted(" and ".join(COLOURS[c] for c in each) for each in colourings))


def _moves(moves: tuple[int, ...]) -> str:
    return ", then ".join(
        "wait too long" if door == STAY else DOORS[door] if index else f"go {DOORS[door]}"
        for index, door in enumerate(moves)
    )
