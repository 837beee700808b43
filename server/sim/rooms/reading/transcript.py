"""One trial, tick by tick, with its real activations put into words."""

from __future__ import annotations

from .. import memory
from ..mazes import BEST_EXITS, COLOURS, DOORS, EXITS, FIRST_EXIT, MAZES, STAY, TIME_OUT
from ..payloads import Prompt, Thought, Transcript
from ..playing import Tick, play
from .agent import Subject
from .association import links_of, recall

BEHIND = [maze.results().tolist() for maze in MAZES]
"""What lies behind a door, by maze, room and door."""


def read_mind(subject: Subject, maze: int, kind: int) -> Transcript:
    ticks = play(subject.body, maze, kind, subject.rules)
    thoughts = [_thought(tick, int(subject.body.units[0]), maze) for tick in ticks]
    result = final_result(ticks, maze)
    best = result == BEST_EXITS[kind]
    verdict = f"That is {'' if best else 'not '}the best outcome within reach."
    ending = "It waited too long, and is punished." if result == TIME_OUT else verdict
    return Transcript(thoughts=thoughts, best=best, ending=ending)


def final_result(ticks: list[Tick], maze: int) -> int:
    last = ticks[-1]
    return TIME_OUT if last.action == STAY else int(BEHIND[maze][last.room][last.action])


def prompt_of(tick: Tick) -> Prompt:
    left, right = tick.cue[memory.DOOR :]
    return "asked" if left != right else "room" if tick.recalled_room != tick.room else "offered"


def what_if(door: int, room: str) -> str:
    return f"What if I take the {DOORS[door]} door of {room}?"


def place(result: int) -> str:
    if result < FIRST_EXIT:
        return f"the {COLOURS[result]} room"
    return f"a {EXITS[result - FIRST_EXIT]}"


def describe_maze(maze: int) -> list[str]:
    """A line for each room, the intro room first."""
    return [
        f"From {COLOURS[room]}: left to {place(left)}, right to {place(right)}."
        for room, (left, right) in sorted(enumerate(BEHIND[maze]), key=lambda each: min(each[1]))
    ]


def _thought(tick: Tick, units: int, maze: int) -> Thought:
    question, answer = _exchange(tick)
    return Thought(
        room=tick.room,
        cue=[drive / memory.ONE for drive in tick.cue],
        recalled_room=tick.recalled_room,
        recalled_door=tick.recalled_door,
        recalled_result=tick.recalled_result,
        memory=recall(links_of(maze), tick.room, tick.cue),
        units=_bits(tick.firing, units),
        outputs=[int(output) for output in tick.outputs],
        action=tick.action,
        prompt=prompt_of(tick),
        imagined=tick.recalled_room != tick.room,
        question=question,
        answer=answer,
        deed=_deed(tick.action, BEHIND[maze][tick.room]),
    )


def _bits(mask: int, count: int) -> list[int]:
    return [mask >> bit & 1 for bit in range(count)]


def _exchange(tick: Tick) -> tuple[str, str]:
    """The network is credited with no more of the question than it really cued."""
    room, door, result = place(tick.recalled_room), tick.recalled_door, place(tick.recalled_result)
    match prompt_of(tick):
        case "offered":
            return "", f"The {DOORS[door]} door here leads to {result}."
        case "room":
            return f"What if I were in {room}?", f"Its {DOORS[door]} door leads to {result}."
        case "asked":
            where = "this room" if tick.recalled_room == tick.room else room
            return what_if(door, where), f"{result.capitalize()}."


def _deed(action: int, behind_doors: list[int]) -> str:
    if action == STAY:
        return "It stays where it is."
    return f"It takes the {DOORS[action]} door, to {place(behind_doors[action])}."
