"""The phases of a tick."""

from __future__ import annotations

from ..compiling import kernel, subroutine
from .agents import act_all
from .deaths import bury_dead, fell_trees
from .deciding import decide_all
from .ground import decay_remains, grow_grass, sprout_trees
from .meadow import Meadow, Record
from .predators import fixed_number, hunt_all, migrate


@subroutine
def room_needed(rules: Record, tally: Record) -> tuple[int, int]:
    """Slots for agents and for predators that are enough for one tick, even if all breed."""
    newcomers = max(fixed_number(rules, tally), int(rules["predator_arrivals"]) + 1)
    return 2 * tally["agents"], 2 * tally["predators"] + newcomers


@kernel
def run_ticks(meadow: Meadow, clock: int, end: int) -> int:
    """Returns the clock, which is short of `end` if the agents died out or need more room."""
    while clock < end and meadow.tally[0].agents > 0:
        agents, predators = room_needed(meadow.rules[0], meadow.tally[0])
        if agents > len(meadow.agents) or predators > len(meadow.predators):
            break
        clock += 1
        decide_all(meadow)
        act_all(meadow, clock)
        hunt_all(meadow, clock)
        decay_remains(meadow)
        fell_trees(meadow)
        sprout_trees(meadow)
        grow_grass(meadow)
        bury_dead(meadow, clock)
        migrate(meadow)
    return clock
