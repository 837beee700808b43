"""A whole ROOMS generation against batched NumPy that only scores the same population.

Run `python benchmarks/rooms.py`. It uses one core, and fails if the two disagree on any score.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import sys
import time

import numpy as np

from forethought.sim.rooms import genome, memory
from forethought.sim.rooms.mazes import FIRST_EXIT, RESULTS, TIME_OUT, TRAINING
from forethought.sim.rooms.model import Rooms
from forethought.sim.rooms.parameters import RoomsParameters

REQUIRED_RATIO = 4
REPEATS = 25
SEED = 1001
CASES = [(100, 0), (100, 100), (100, 1000), (300, 1000)]


def input_table():
    """Bias, senses and memory for each (real room, recalled room, door, result)."""
    table = np.zeros((3, 3, 2, RESULTS, genome.FROM_UNITS - genome.BIAS), np.float32)
    for room, *recalled in np.ndindex(table.shape[:-1]):
        active = 1 | 2 << room | memory.triplet(*recalled) << 4
        table[room, *recalled] = active >> np.arange(table.shape[-1]) & 1
    return table.reshape(-1, table.shape[-1])


INPUTS = input_table()
BEHIND_DOORS = TRAINING.results.ravel().astype(np.intp)
MAZE_OFFSETS = np.arange(len(TRAINING.start)) * 6


def numpy_scores(agents, rules):
    """Every trial of every agent at once, in float32 BLAS, dropping agents as they finish."""
    units = agents.units.max()
    genes = agents.genes[:, :units, : genome.FROM_UNITS + units].astype(np.float32)
    incoming = np.ascontiguousarray(genes[:, :, genome.BIAS :].transpose(0, 2, 1))
    outgoing = np.ascontiguousarray(genes[:, :, : genome.BIAS].transpose(0, 2, 1))
    count, trials, inputs = len(genes), len(TRAINING.start), INPUTS.shape[1]
    fitness, ticks = np.zeros((2, count), np.int64)
    busy = np.arange(count)
    room = np.tile(TRAINING.start.astype(np.intp), (count, 1))
    running = np.ones((count, trials), bool)
    deadline = np.full((count, trials), rules.patience)
    activity = np.zeros((count, trials, inputs + units), np.float32)
    effects = np.zeros((count, genome.BIAS, trials), np.float32)
    tick = 0
    while len(busy):
        tick += 1
        red, white, blue = (
            effects[:, c] + np.float32(memory.ONE + 0.5) * (room == c) for c in range(3)
        )
        recalled = np.where(blue > np.maximum(red, white), 2, white > red)
        triplet = recalled * 2 + (effects[:, 4] > effects[:, 3])
        situation = (room * 6 + triplet) * RESULTS + BEHIND_DOORS.take(MAZE_OFFSETS + triplet)
        activity[:, :, :inputs] = INPUTS.take(situation, axis=0)
        activity[:, :, inputs:] = activity @ incoming > 0
        effects = outgoing @ activity[:, :, inputs:].transpose(0, 2, 1)
        left, right = effects[:, 5] > memory.ONE / 2, effects[:, 6] > memory.ONE / 2
        moves = left != right
        reached = np.where(moves, BEHIND_DOORS.take(MAZE_OFFSETS + room * 2 + right), room)
        deadline[moves] = tick + rules.patience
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


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def compare(population, generation):
    """Seconds for ours and for NumPy: the best of several tries at the same generation."""
    model = Rooms(RoomsParameters(population=population, stop="never"), SEED, {})
    model.advance(generation)
    state, ours, theirs = model.export_state(), [], []
    for _ in range(REPEATS):
        model.restore_state(state)
        ours.append(timed(model.advance, 1)[0])
    for _ in range(REPEATS):
        seconds, (fitness, ticks) = timed(numpy_scores, model.agents, model.rules)
        theirs.append(seconds)
    np.testing.assert_array_equal(fitness, model.scores.fitness)
    np.testing.assert_array_equal(ticks, model.scores.ticks)
    return min(ours), min(theirs)


def main():
    print("agents  generation  ours, whole (ms)  NumPy, scoring (ms)  ratio")
    ratios = []
    for population, generation in CASES:
        ours, theirs = compare(population, generation)
        ratios.append(theirs / ours)
        times = f"{ours * 1e3:16.2f}  {theirs * 1e3:19.2f}"
        print(f"{population:6}  {generation + 1:10}  {times}  {ratios[-1]:4.1f}×")
    print(f"Lowest ratio: {min(ratios):.1f}× (required: {REQUIRED_RATIO}×)")
    return min(ratios) >= REQUIRED_RATIO


if __name__ == "__main__":
    sys.exit(not main())
