"""A whole ROOMS generation, against NumPy and JAX that only score the same population.

Run `python -m benchmarks.rooms`. It fails if a peer disagrees on any score. The peers are not
charged for compiling, nor for getting the weights into their own form.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
os.environ["JAX_PLATFORMS"] = "cpu"
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

import sys
import time
from functools import partial

import jax
import numpy as np

from benchmarks import rooms_peers as peers
from forethought.sim.rooms.model import Rooms
from forethought.sim.rooms.parameters import RoomsParameters

REQUIRED_RATIO = 10
SEED = 1
GENERATIONS = (1, 100, 500, 1000)
"""From random founders to the target."""
ROUNDS, REPEATS = 5, 4


def least_seconds(work, prepare=lambda: None):
    times = []
    for _ in range(REPEATS):
        prepare()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def peers_work(model):
    inputs = *peers.matrices(model.agents), model.rules
    on_device = jax.device_put(inputs)
    return {
        "NumPy": partial(peers.numpy_scores, *inputs),
        "JAX, vmap": lambda: jax.block_until_ready(peers.jax_scores_together(*on_device)),
        "JAX, map": lambda: jax.block_until_ready(peers.jax_scores_in_turn(*on_device)),
    }


def next_generation(model):
    """Seconds that each contender takes, the best of several interleaved tries."""
    rewind = partial(model.restore_state, model.export_state())
    model.advance(1)
    contenders = peers_work(model)
    for work in contenders.values():
        np.testing.assert_array_equal(work(), (model.scores.fitness, model.scores.ticks))
    rounds = [
        [least_seconds(partial(model.advance, 1), rewind), *map(least_seconds, contenders.values())]
        for _ in range(ROUNDS)
    ]
    return dict(zip(["ours", *contenders], np.min(rounds, axis=0), strict=True))


def main():
    print("Milliseconds of CPU time: ours breeds, scores and ranks, and the peers only score")
    ratios = []
    for generation in GENERATIONS:
        model = Rooms(RoomsParameters(stop="never"), SEED, {})
        model.advance(generation - 1)
        seconds = next_generation(model)
        ours, *theirs = seconds.values()
        ratios.append(min(theirs) / ours)
        times = "  ".join(f"{name} {1e3 * value:5.2f}" for name, value in seconds.items())
        units = model.agents.units.mean()
        print(f"Generation {generation:4}, {units:2.0f} units:  {times}  ratio {ratios[-1]:4.1f}×")
    if min(ratios) < REQUIRED_RATIO:
        sys.exit(f"Slower than the required {REQUIRED_RATIO}×")


if __name__ == "__main__":
    main()
