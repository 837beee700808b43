"""ROOMS' scoring in batched NumPy and in JAX. Each returns every agent's fitness and ticks.

A tick is one look-up, for senses and memory, and one float32 matrix product, which is exact for
these weights. Networks are padded only to the population's largest. The peers know only the default
rules: intact, with a cue that lapses at a door.
"""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np

from forethought.sim.rooms import genome, memory
from forethought.sim.rooms.mazes import (
    FIRST_EXIT,
    MAZES_PER_HALF,
    RESULT_TABLES,
    RESULTS,
    TIME_OUT,
)

INPUT_COUNT = genome.FROM_UNITS - genome.BIAS
STARTS = np.tile(np.arange(3), MAZES_PER_HALF)
MAZE_OFFSETS = np.arange(MAZES_PER_HALF).repeat(3) * 6
BEHIND_DOORS = RESULT_TABLES.ravel().astype(np.intp)
SENSES_WEIGHT = np.float32(memory.ONE + 0.5)
"""The half gives ties to the real room."""


def input_table():
    """Bias, senses and memory for each (real room, recalled room, door, result)."""
    table = np.zeros((3, 3, 2, RESULTS, INPUT_COUNT), np.float32)
    for room, *recalled in np.ndindex(table.shape[:-1]):
        active = 1 | 2 << room | memory.triplet(*recalled) << 4
        table[room, *recalled] = active >> np.arange(INPUT_COUNT) & 1
    return table.reshape(-1, INPUT_COUNT)


INPUTS = input_table()


def matrices(agents):
    """What each situation sends to each unit, and each unit to the units, cues and outputs."""
    units = agents.units.max()
    genes = agents.genes[:, :units, : genome.FROM_UNITS + units].astype(np.float32)
    outgoing, incoming, recurrent = np.split(genes, [genome.BIAS, genome.FROM_UNITS], axis=2)
    return INPUTS @ incoming.mT, np.ascontiguousarray(np.concatenate([recurrent.mT, outgoing], 2))


def numpy_scores(inputs, links, rules):
    """Every trial of every agent at once, dropping agents as they finish."""
    count, situations, units = inputs.shape
    inputs = inputs.reshape(-1, units)
    fitness, ticks = np.zeros((2, count), np.int64)
    busy = np.arange(count)
    room = np.tile(STARTS, (count, 1))
    running = np.ones(room.shape, bool)
    deadline = np.full(room.shape, rules.patience)
    drive = np.zeros((*room.shape, units + genome.BIAS), np.float32)
    effects = np.zeros((genome.BIAS, *room.shape), np.float32)
    tick = 0
    while len(busy):
        tick += 1
        red, white, blue = (effects[c] + SENSES_WEIGHT * (room == c) for c in range(3))
        recalled = np.where(blue > np.maximum(red, white), 2, white > red)
        triplet = recalled * 2 + (effects[4] > effects[3])
        situation = (room * 6 + triplet) * RESULTS + BEHIND_DOORS.take(MAZE_OFFSETS + triplet)
        total = inputs.take(busy[:, None] * situations + situation, axis=0)
        total += drive[..., :units]
        drive = np.greater(total, 0, out=total) @ links
        effects = np.moveaxis(drive[..., units:], 2, 0).copy()
        left, right = effects[5:] > memory.ONE / 2
        moves = left != right
        reached = np.where(moves, BEHIND_DOORS.take(MAZE_OFFSETS + room * 2 + right), room)
        deadline[moves] = tick + rules.patience
        effects *= ~moves
        reached[deadline == tick] = TIME_OUT
        ticks[busy] += running.sum(axis=1)
        fitness[busy] += (rules.pay.take(reached) * running).sum(axis=1)
        running &= reached < FIRST_EXIT
        room = np.where(running, reached, room)
        keep = running.any(axis=1)
        if not keep.all():
            batch = busy, room, running, deadline, drive, links
            busy, room, running, deadline, drive, links = (array[keep] for array in batch)
            effects = effects[:, keep]
    return fitness, ticks


def look_up(table, indices):
    return jnp.asarray(table).at[indices].get(mode="promise_in_bounds")


def jax_tick(inputs, links, patience, state):
    """One tick of an agent's 72 trials. A finished trial keeps its place and its count of ticks."""
    place, recurrent, effects, waited, ticks = state
    room, units = jnp.minimum(place, 2), len(links)
    red, white, blue = (effects[c] + SENSES_WEIGHT * (room == c) for c in range(3))
    recalled = jnp.where(blue > jnp.maximum(red, white), 2, white > red)
    triplet = recalled * 2 + (effects[4] > effects[3])
    situation = (room * 6 + triplet) * RESULTS + look_up(BEHIND_DOORS, MAZE_OFFSETS + triplet)
    drive = (look_up(inputs, situation) + recurrent > 0).astype(jnp.float32) @ links
    recurrent, effects = drive[:, :units], drive[:, units:].T
    left, right = effects[5:] > memory.ONE / 2
    moves, running = left != right, place < FIRST_EXIT
    waited = jnp.where(moves, 0, waited + 1)
    reached = jnp.where(moves, look_up(BEHIND_DOORS, MAZE_OFFSETS + room * 2 + right), room)
    reached = jnp.where(waited == patience, TIME_OUT, reached)
    return jnp.where(running, reached, place), recurrent, effects * ~moves, waited, ticks + running


def jax_agent(rules, weights):
    """All of an agent's trials at once, until the last has ended."""
    inputs, links = weights
    none = jnp.zeros(len(STARTS), int)
    blank = jnp.zeros((len(STARTS), len(links))), jnp.zeros((genome.BIAS, len(STARTS)))
    endings, *_, ticks = jax.lax.while_loop(
        lambda state: (state[0] < FIRST_EXIT).any(),
        partial(jax_tick, inputs, links, rules.patience),
        (jnp.asarray(STARTS), *blank, none, none),
    )
    return rules.pay[endings].sum(), ticks.sum()


@jax.jit
def jax_scores_together(inputs, links, rules):
    return jax.vmap(partial(jax_agent, rules))((inputs, links))


@jax.jit
def jax_scores_in_turn(inputs, links, rules):
    """Only the trials are vectorised, so that quick agents do not wait for slow ones."""
    return jax.lax.map(partial(jax_agent, rules), (inputs, links))
