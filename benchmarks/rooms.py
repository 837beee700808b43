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

import forethought
from benchmarks import rooms_peers as peers

REQUIRED_RATIO = 8
SEED = 1
FIRST_GENERATIONS = (1, 100, 300, 600, 2000)
"""From random founders to long past the target."""
STRETCH = 10
"""Generations timed in a row, so that the CPU cannot learn one population's branches by heart."""
ROUNDS = 5
PEERS = {
    "NumPy": (peers.numpy_scores, tuple),
    "JAX, vmap": (peers.jax_scores_together, jax.device_put),
    "JAX, map": (peers.jax_scores_in_turn, jax.device_put),
}


def seconds_of(work):
    start = time.process_time()
    work()
    return (time.process_time() - start) / STRETCH


def score_each(peer, populations):
    return [jax.block_until_ready(peer(*population)) for population in populations]


def contest(first_generation):
    """Seconds a generation for each contender, the best of several interleaved rounds."""
    start = partial(forethought.run, "rooms", seed=SEED, steps=first_generation - 1, stop="never")
    model, populations, expected = start().model, [], []
    for _ in range(STRETCH):
        model.advance(1)
        populations.append((*peers.matrices(model.agents), model.rules))
        expected.append(np.array([model.scores.fitness, model.scores.ticks]))
    work = {"ours": None}
    for name, (peer, prepare) in PEERS.items():
        work[name] = partial(score_each, peer, prepare(populations))
        np.testing.assert_array_equal(work[name](), expected)
    rounds = []
    for _ in range(ROUNDS):
        work["ours"] = partial(start().advance, STRETCH)
        rounds.append([seconds_of(each) for each in work.values()])
    return dict(zip(work, np.min(rounds, axis=0), strict=True)), model.agents.units.mean()


def main():
    print("Milliseconds of CPU time: ours breeds, scores, ranks and charts; peers only score")
    ratios = []
    for generation in FIRST_GENERATIONS:
        seconds, units = contest(generation)
        ours, *theirs = seconds.values()
        ratios.append(min(theirs) / ours)
        times = "  ".join(f"{name} {1e3 * value:5.2f}" for name, value in seconds.items())
        print(f"Generation {generation:4}, {units:2.0f} units:  {times}  ratio {ratios[-1]:4.1f}×")
    if min(ratios) < REQUIRED_RATIO:
        sys.exit(f"Slower than the required {REQUIRED_RATIO}×")


if __name__ == "__main__":
    main()
