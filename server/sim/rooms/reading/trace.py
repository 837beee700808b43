"""Trials as the scoring kernel runs them."""

from __future__ import annotations

from typing import NamedTuple

from ..genome import Population
from ..mazes import DOORS, MAZES, Trials, trials
from ..mind import BLANK, CUE_LANE, OUTPUT_LANE, OUTPUT_THRESHOLD, Mind
from ..scoring import Rules, Scores, score


class Tick(NamedTuple):
    room: int
    cue: list[int]
    recalled_room: int
    recalled_door: int
    recalled_result: int
    firing: int
    outputs: list[int]
    action: int


def marks(agents: Population, tests: Trials, rules: Rules) -> Scores:
    scores = Scores.empty(len(agents.units))
    score(agents, tests, rules, Mind.empty(rules.patience), scores)
    return scores


def play(agent: Population, maze: int, kind: int, rules: Rules) -> list[Tick]:
    trial = trials([MAZES[maze]], [kind])
    mind, scores = Mind.empty(rules.patience), Scores.empty(1)
    score(agent, trial, rules, mind, scores)
    ticks, before = [], BLANK
    for room, after in mind.trail[: scores.ticks[0]].tolist():
        recalled, door = int(mind.recalled_room[before, room]), int(mind.recalled_door[before])
        outputs = mind.drive[after, OUTPUT_LANE : OUTPUT_LANE + len(DOORS)] > OUTPUT_THRESHOLD
        ticks.append(
            Tick(
                room,
                mind.drive[before, CUE_LANE:OUTPUT_LANE].tolist(),
                recalled,
                door,
                int(trial.results[0, recalled, door]),
                int(mind.firing[after]),
                outputs.astype(int).tolist(),
                int(mind.action[after]),
            )
        )
        before = after
    return ticks
