"""Mind reading: one trial, tick by tick, with its real activations put into words."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import memory
from .genome import Population
from .mazes import COLOURS, DOORS, EXITS, FIRST_EXIT, KINDS, MAZES, STAY, trials
from .mind import BLANK, CUE_LANE, OUTPUT_LANE, OUTPUT_THRESHOLD, Mind
from .scoring import Rules, Scores, score

Prompt = Literal["offered", "room", "asked"]
"""Who chose the memory: nobody, the network for the room alone, or the network for the door too."""


class Thought(NamedTuple):
    """One tick. Rooms, doors and results are numbered as in `mazes`."""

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


class Transcript(NamedTuple):
    thoughts: list[Thought]
    pay: int
    best: bool
    ending: str


def read_mind(agent: Population, maze: int, start: str, rules: Rules) -> Transcript:
    """Score a population of one on a single trial, and read the trail that this leaves."""
    trial = trials([MAZES[maze]], [KINDS.index(start)])
    mind, scores = Mind.empty(rules.patience), Scores.empty(1)
    score(agent, trial, rules, mind, scores)
    rooms, states = mind.trail[: scores.ticks[0]].T.tolist()
    thoughts = [
        _thought(mind, int(agent.units[0]), trial.results[0], *tick)
        for tick in zip(rooms, [BLANK, *states], states, strict=False)
    ]
    best = bool(scores.best_exits[0])
    if thoughts[-1].action == STAY:
        ending = "It waited too long, and is punished."
    else:
        ending = f"That is {'' if best else 'not '}the best outcome within reach."
    return Transcript(thoughts, int(scores.fitness[0]), best, ending)


def _thought(
    mind: Mind, units: int, results: NDArray[np.uint8], room: int, before: int, after: int
) -> Thought:
    cue = mind.drive[before, CUE_LANE:OUTPUT_LANE]
    recalled, door = int(mind.recalled_room[before, room]), int(mind.recalled_door[before])
    result, action = int(results[recalled, door]), int(mind.action[after])
    left, right = cue[memory.DOOR :]
    prompt: Prompt = "asked" if left != right else "room" if recalled != room else "offered"
    outputs = mind.drive[after, OUTPUT_LANE : OUTPUT_LANE + len(DOORS)] > OUTPUT_THRESHOLD
    return Thought(
        room=room,
        cue=(cue / memory.ONE).tolist(),
        recalled_room=recalled,
        recalled_door=door,
        recalled_result=result,
        memory=_bits(memory.triplet(recalled, door, result), len(memory.UNIT_NAMES)),
        units=_bits(mind.firing[after], units),
        outputs=outputs.astype(int).tolist(),
        action=action,
        prompt=prompt,
        imagined=recalled != room,
        question=_question(prompt, room, recalled, door),
        answer=_answer(prompt, door, result),
        deed=_deed(action, results[room]),
    )


def _bits(mask: Any, count: int) -> list[int]:
    return [int(mask) >> bit & 1 for bit in range(count)]


def _question(prompt: Prompt, room: int, recalled: int, door: int) -> str:
    if prompt == "offered":
        return ""
    if prompt == "room":
        return f"What if I were in the {COLOURS[recalled]} room?"
    if recalled == room:
        return f"What if I take the {DOORS[door]} door of this room?"
    return f"What if I were in the {COLOURS[recalled]} room and took the {DOORS[door]} door?"


def _answer(prompt: Prompt, door: int, result: int) -> str:
    if prompt == "asked":
        return f"You would reach {_place(result)}."
    where = "here" if prompt == "offered" else "there"
    return f"The {DOORS[door]} door {where} leads to {_place(result)}."


def _deed(action: int, behind_doors: NDArray[np.uint8]) -> str:
    if action == STAY:
        return "It stays where it is."
    return f"It takes the {DOORS[action]} door, to {_place(int(behind_doors[action]))}."


def _place(result: int) -> str:
    if result < FIRST_EXIT:
        return f"the {COLOURS[result]} room"
    return f"the {EXITS[result - FIRST_EXIT]}"
