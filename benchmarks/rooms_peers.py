"""ROOMS' scoring in batched NumPy and in JAX. Each returns every agent's fitness and ticks.

Both use float32 matrix products, which are exact for these weights, and pad networks only to the
population's largest. They know only the default rules: intact, with a cue that lapses at a door.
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
    """Incoming weights by (agent, source, unit), and outgoing ones by (agent, target, unit)."""
    units = agents.units.max()
    genes = agents.genes[:, :units, : genome.FROM_UNITS + units].transpose(0, 2, 1)
    parts = genes[:, genome.BIAS :], genes[:, : genome.BIAS]
    return [np.ascontiguousarray(part, np.float32) for part in parts]


def numpy_scores(incoming, outgoing, rules):
    """Every trial of every agent at once, dropping agents as they finish."""
    count, sources, _ = incoming.shape
    fitness, ticks = np.zeros((2, count), np.int64)
    busy = np.arange(count)
    room = np.tile(STARTS, (count, 1))
    running = np.ones(room.shape, bool)
    deadline = np.full(room.shape, rules.patience)
    activity = np.zeros((*room.shape, sources), np.float32)
    effects = np.zeros((count, genome.BIAS, len(STARTS)), np.float32)
    tick = 0
    while len(busy):
        tick += 1
        red, white, blue = (effects[:, c] + SENSES_WEIGHT * (room == c) for c in range(3))
        recalled = np.where(blue > np.maximum(red, white), 2, white > red)
        triplet = recalled * 2 + (effects[:, 4] > effects[:, 3])
        situation = (room * 6 + triplet) * RESULTS + BEHIND_DOORS.take(MAZE_OFFSETS + triplet)
        activity[:, :, :INPUT_COUNT] = INPUTS.take(situation, axis=0)
        activity[:, :, INPUT_COUNT:] = activity @ incoming > 0
        effects = outgoing @ activity[:, :, INPUT_COUNT:].transpose(0, 2, 1)
        left, right = effects[:, 5] > memory.ONE / 2, effects[:, 6] > memory.ONE / 2
        moves = left != right
        reached = np.where(moves, BEHIND_DOORS.take(MAZE_OFFSETS + room * 2 + right), room)
        deadline[moves] = tick + rules.patience
        effects *= ~moves[:, None]
        reached[deadline == tick] = TIME_OUT
        ticks[busy] += running.sum(axis=1)
        fitness[busy] += (rules.pay.take(reached) * running).sum(axis=1)
        running &= reached < FIRST_EXIT
        room = np.where(running, reached, room)
        keep = running.any(axis=1)
        if not keep.all():
            batch = busy, room, running, deadline, activity, effects, incoming, outgoing
            busy, room, running, deadline, activity, effects, incoming, outgoing = (
                array[keep] for array in batch
            )
    return fitness, ticks


def jax_tick(incoming, outgoing, patience, maze_offset, state):
    """One tick of one trial. A finished trial keeps its place and its count of ticks."""
    place, firing, effects, waited, ticks = state
    behind_doors, room = jnp.asarray(BEHIND_DOORS), jnp.minimum(place, 2)
    red, white, blue = (effects[c] + SENSES_WEIGHT * (room == c) for c in range(3))
    recalled = jnp.where(blue > jnp.maximum(red, white), 2, white > red)
    triplet = recalled * 2 + (effects[4] > effects[3])
    situation = (room * 6 + triplet) * RESULTS + behind_doors[maze_offset + triplet]
    activity = jnp.concatenate([jnp.asarray(INPUTS)[situation], firing])
    firing = (activity @ incoming > 0).astype(jnp.float32)
    effects = firing @ outgoing.T
    left, right = effects[5] > memory.ONE / 2, effects[6] > memory.ONE / 2
    waited = jnp.where(left != right, 0, waited + 1)
    reached = jnp.where(left != right, behind_doors[maze_offset + room * 2 + right], room)
    reached = jnp.where(waited == patience, TIME_OUT, reached)
    running = place < FIRST_EXIT
    return (
        jnp.where(running, reached, place),
        firing,
        effects * (left == right),
        waited,
        ticks + running,
    )


def jax_agent(rules, weights):
    """All of an agent's trials at once, until the last has ended."""
    tick = jax.vmap(partial(jax_tick, *weights, rules.patience))
    none = jnp.zeros(len(STARTS), int)
    blank = (jnp.zeros((len(STARTS), width)) for width in (weights[0].shape[1], genome.BIAS))
    endings, *_, ticks = jax.lax.while_loop(
        lambda state: (state[0] < FIRST_EXIT).any(),
        partial(tick, MAZE_OFFSETS),
        (jnp.asarray(STARTS), *blank, none, none),
    )
    return rules.pay[endings].sum(), ticks.sum()


@jax.jit
def jax_scores_together(incoming, outgoing, rules):
    return jax.vmap(partial(jax_agent, rules))((incoming, outgoing))


@jax.jit
def jax_scores_in_turn(incoming, outgoing, rules):
    """Only the trials are vectorised, so that quick agents do not wait for slow ones."""
    return jax.lax.map(partial(jax_agent, rules), (incoming, outgoing))
