"""Wounds and deaths. The dead leave the grid at once, and their slots at the end of the tick."""

from __future__ import annotations

from ..compiling import kernel, subroutine
from ..randomness import below
from .genes import copy_genes
from .ground import clear, leave_remains, occurrences
from .meadow import (
    AGENT,
    ALIVE,
    GRAVES,
    IN_FIGHT,
    INPUTS,
    OF_HUNGER,
    OUTPUTS,
    PREDATOR,
    TREE,
    WITH_TREE,
    Meadow,
    Record,
)


@subroutine
def kill_agent(meadow: Meadow, agent: Record, cause: int) -> None:
    agent.fate = cause
    meadow.cells[agent.cell] -= AGENT
    leave_remains(meadow, agent.cell, cause == OF_HUNGER)


@subroutine
def wound_agent(meadow: Meadow, agent: Record, damage: float, cause: int) -> None:
    agent.health -= damage
    if agent.health <= 0.0:
        kill_agent(meadow, agent, cause)


@subroutine
def kill_predator(meadow: Meadow, predator: Record, cause: int) -> None:
    predator.fate = cause
    meadow.cells[predator.cell] -= PREDATOR
    leave_remains(meadow, predator.cell, cause == OF_HUNGER)


@subroutine
def wound_predator(meadow: Meadow, predator: Record, damage: float) -> None:
    predator.health -= damage
    if predator.health <= 0.0:
        kill_predator(meadow, predator, IN_FIGHT)


@subroutine
def fell_trees(meadow: Meadow) -> None:
    expected = meadow.patch_counts[TREE] / meadow.rules[0].tree_life
    for _ in range(occurrences(meadow.generator, expected)):
        cell = meadow.patches[TREE, below(meadow.generator, meadow.patch_counts[TREE])]
        clear(meadow, cell)
        if meadow.cells[cell] == AGENT:
            kill_agent(meadow, meadow.agents[meadow.occupants[cell]], WITH_TREE)


@kernel
def bury_dead(meadow: Meadow, clock: int) -> None:
    _bury_agents(meadow, clock)
    _bury_predators(meadow)


@subroutine
def _bury_agents(meadow: Meadow, clock: int) -> None:
    """Count the dead, and move the last agent into each slot that they leave."""
    tally = meadow.tally[0]
    for slot in range(tally.agents - 1, -1, -1):
        agent = meadow.agents[slot]
        if agent.fate != ALIVE:
            meadow.deaths[agent.fate] += 1
            grave = meadow.graves[agent.id % GRAVES]
            grave.id, grave.born, grave.died, grave.cause = agent.id, agent.born, clock, agent.fate
            tally.ticks_lived_by_dead += clock - agent.born
            tally.energy_buried += agent.energy
            tally.agents -= 1
            if slot != tally.agents:
                _relocate(meadow, tally.agents, slot)


@subroutine
def _relocate(meadow: Meadow, old_slot: int, slot: int) -> None:
    meadow.agents[slot] = meadow.agents[old_slot]
    meadow.occupants[meadow.agents[slot].cell] = slot
    copy_genes(meadow, old_slot, slot)
    for source in range(INPUTS):
        for output in range(OUTPUTS):
            meadow.brains[slot, source, output] = meadow.brains[old_slot, source, output]


@subroutine
def _bury_predators(meadow: Meadow) -> None:
    tally, predators = meadow.tally[0], meadow.predators
    for slot in range(tally.predators - 1, -1, -1):
        if predators[slot].fate != ALIVE:
            tally.predators -= 1
            if slot != tally.predators:
                predators[slot] = predators[tally.predators]
                meadow.occupants[predators[slot].cell] = slot
