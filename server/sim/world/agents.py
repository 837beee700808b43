"""An agent's action: move, burn energy, perhaps breed."""

from __future__ import annotations

from ..compiling import subroutine
from .deaths import kill_agent, wound_agent, wound_predator
from .genes import copy_genes, cross_over, express, mutate, pass_on_learning
from .ground import clear, open_neighbour, step_towards, take_meat
from .meadow import (
    AGENT,
    ALIVE,
    BARE,
    FULL,
    GRASS,
    IN_FIGHT,
    NOBODY,
    OF_HUNGER,
    OF_POISON,
    ON_STONE,
    PREDATOR,
    REMAINS,
    STONE,
    TREE,
    WALL,
    Meadow,
    Record,
)


@subroutine
def act_all(meadow: Meadow, clock: int) -> None:
    """Children are added behind the others, and first act on the next tick."""
    rules, tally = meadow.rules[0], meadow.tally[0]
    for slot in range(tally.agents):
        agent = meadow.agents[slot]
        if agent.fate == ALIVE:
            tally.agent_steps += 1
            _move(meadow, agent, slot)
        if agent.fate == ALIVE:
            burnt = min(rules.metabolism, agent.energy)
            agent.energy -= burnt
            tally.energy_burnt += burnt
            agent.health = min(agent.health + rules.healing, FULL)
            if agent.energy <= 0.0:
                kill_agent(meadow, agent, OF_HUNGER)
            elif agent.energy >= rules.breeding_energy:
                _breed(meadow, slot, clock)


@subroutine
def _move(meadow: Meadow, agent: Record, slot: int) -> None:
    """What is in the cell ahead decides what happens. A tree that is taken just blocks the way."""
    rules, tally = meadow.rules[0], meadow.tally[0]
    target = agent.cell + step_towards(agent.facing, rules.stride)
    content = meadow.cells[target]
    if (content == BARE) | (content == GRASS) | (content == TREE):
        if content == GRASS:
            clear(meadow, target)
            tally.energy_grazed += _feed(agent, rules.grass_energy)
        tally.climbs += content == TREE
        meadow.cells[agent.cell] -= AGENT
        meadow.cells[target] += AGENT
        meadow.occupants[target] = slot
        agent.cell = target
        if rules.poison and content == GRASS:
            wound_agent(meadow, agent, rules.poison_damage, OF_POISON)
    elif content == STONE:
        wound_agent(meadow, agent, rules.stone_damage, ON_STONE)
    elif content == REMAINS:
        tally.energy_scavenged += _feed(agent, take_meat(meadow, target, rules.bite))
    elif content & PREDATOR:
        wound_predator(meadow, meadow.predators[meadow.occupants[target]], rules.agent_damage)
    elif content != AGENT + TREE:
        wound_agent(meadow, meadow.agents[meadow.occupants[target]], rules.agent_damage, IN_FIGHT)


@subroutine
def _feed(agent: Record, food: float) -> float:
    """Returns how much of the food there was room for."""
    before: float = agent.energy
    after = min(before + food, FULL)
    agent.energy = after
    return after - before


@subroutine
def _breed(meadow: Meadow, parent_slot: int, clock: int) -> None:
    """A parent with no open cell beside it keeps its energy, and tries again next tick."""
    rules, tally, parent = meadow.rules[0], meadow.tally[0], meadow.agents[parent_slot]
    cell = open_neighbour(meadow, parent.cell)
    if cell == NOBODY:
        return
    slot = tally.agents
    child = meadow.agents[slot]
    child.mate = _inherit(meadow, slot, parent_slot)
    child.id, child.parent, child.born = tally.next_agent_id, parent.id, clock
    child.generation = parent.generation + 1
    child.cell, child.facing, child.fate = cell, parent.facing, ALIVE
    child.energy, child.health = rules.child_energy, FULL
    child.felt_energy = child.felt_health = child.evaluation = 0.0
    child.high_drive = child.low_drive = 0.0
    child.sight = child.felt_shelter = child.signal = child.has_acted = 0
    parent.energy -= rules.child_energy
    meadow.cells[cell] += AGENT
    meadow.occupants[cell] = slot
    tally.agents += 1
    tally.next_agent_id += 1
    tally.births += 1


@subroutine
def _inherit(meadow: Meadow, slot: int, parent_slot: int) -> int:
    """Make a child's genome, and its brain from that alone. Returns the mate's id, or NOBODY."""
    rules = meadow.rules[0]
    copy_genes(meadow, parent_slot, slot)
    mate_id, mate_slot, crossed = NOBODY, NOBODY, (0, 0)
    if rules.evolution:
        mate_slot = _nearest_agent(meadow, meadow.agents[parent_slot].cell)
        if mate_slot != NOBODY:
            mate_id = meadow.agents[mate_slot].id
            crossed = cross_over(meadow, slot, mate_slot)
    if rules.lamarckian:
        pass_on_learning(meadow, slot, parent_slot, mate_slot, crossed)
    if rules.evolution:
        mutate(meadow, slot)
    express(meadow.genomes[slot], meadow.brains[slot])
    return mate_id


@subroutine
def _nearest_agent(meadow: Meadow, cell: int) -> int:
    """The slot of the agent fewest steps away, if one is in mating range; ties go north, west."""
    rules = meadow.rules[0]
    row, column = divmod(cell, rules.stride)
    for distance in range(1, rules.mating_range + 1):
        for y in range(max(row - distance, WALL), min(row + distance + 1, WALL + rules.size)):
            across = distance - abs(y - row)
            for x in (column - across, column + across):
                if 0 <= x < rules.stride and meadow.cells[y * rules.stride + x] & AGENT:
                    return int(meadow.occupants[y * rules.stride + x])
    return NOBODY
