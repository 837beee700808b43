"""Single trials, tick by tick, read from the kernel that scores them."""

from __future__ import annotations

from typing import NamedTuple

from .exploring import Tree
from .genome import Population
from .mazes import DOORS, RESULT_TABLES, trials
from .mind import CUE_LANE, OUTPUT_LANE, OUTPUT_THRESHOLD, action_of
from .scoring import Rules, Scores, score


class Tick(NamedTuple):
    """Rooms, doors and results are numbered as in `mazes`."""

    room: int
    cue: list[int]
    """What the memory's room and door units got from the network, in 32nds."""
    recalled_room: int
    recalled_door: int
    recalled_result: int
    firing: int
    """A bit for each unit."""
    outputs: list[int]
    action: int


def play(agent: Population, maze: int, kind: int, rules: Rules) -> list[Tick]:
    """The trial of a population of one, from this kind of room in this maze."""
    tree, scores = Tree.empty(rules.patience, mazes=1), Scores.empty(1)
    score(agent, trials([maze], [kind]), rules, tree, scores)
    return [_tick(tree, maze, index) for index in range(1, 1 + scores.ticks[0])]


def _tick(tree: Tree, maze: int, index: int) -> Tick:
    branch, before, after = tree.branches[index], tree.drives[index - 1], tree.drives[index]
    recalled, door = int(branch["recalled_room"]), int(branch["recalled_door"])
    outputs = after[OUTPUT_LANE : OUTPUT_LANE + len(DOORS)] > OUTPUT_THRESHOLD
    return Tick(
        room=int(branch["room"]),
        cue=before[CUE_LANE:OUTPUT_LANE].tolist(),
        recalled_room=recalled,
        recalled_door=door,
        recalled_result=int(RESULT_TABLES[maze, recalled, door]),
        firing=int(branch["firing"]),
        outputs=outputs.astype(int).tolist(),
        action=action_of(after),
    )
