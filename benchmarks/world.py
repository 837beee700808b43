"""Agent-steps a second in the world, with learning, against Mesa's own wolf-sheep example.

Run `python -m benchmarks.world`. It uses one core. Mesa's animals have no brains, and count
as agents whether wolf or sheep; our predators are simulated but not counted. Ours is a whole
run as Python and the command line make it, with its charts and checkpoints.
"""

import sys
import time

from mesa.examples.advanced.wolf_sheep.model import WolfSheep
from mesa.experimental.devs import ABMSimulator

import forethought

REQUIRED_RATIO = 100
MOST_COST_RATIO = 1.5
REPEATS = 3
SEED = 2001
# Sizes and ticks. Charts keep every one of the first 2,048 ticks, which weighs on a short run.
RUNS = [(100, 100_000), (100, 10_000), (316, 10_000)]


def wolf_sheep_rate():
    """Without the example's data collection, which scans all the grass on every step."""
    simulator = ABMSimulator()
    model = WolfSheep(
        width=100,
        height=100,
        initial_sheep=1000,
        initial_wolves=100,
        seed=SEED,
        simulator=simulator,
    )
    model.datacollector.collect = lambda model: None
    agent_steps, start = 0, time.process_time()
    for _ in range(30):
        agent_steps += len(model.agents) - 100 * 100
        simulator.run_for(1)
    return agent_steps / (time.process_time() - start)


def world_rate(size, ticks):
    start = time.process_time()
    world = forethought.run("world", seed=SEED, steps=ticks, size=size)
    return world.metrics["agent_steps"] / (time.process_time() - start)


def main():
    rounds = [(wolf_sheep_rate(), *(world_rate(*run) for run in RUNS)) for _ in range(REPEATS)]
    mesa, long, usual, large = map(max, zip(*rounds, strict=True))
    print(f"Agent-steps a second of CPU time, best of {REPEATS}")
    print(f"Mesa wolf-sheep, 100×100 {mesa:12,.0f}")
    print(f"World, 100,000 ticks     {long:12,.0f}  {long / mesa:.0f}× Mesa")
    print(f"World, 10,000 ticks      {usual:12,.0f}  {usual / mesa:.0f}× Mesa")
    print(f"World, 316×316           {large:12,.0f}  {usual / large:.2f}× the cost of a step")
    if long / mesa < REQUIRED_RATIO:
        sys.exit(f"Slower than the required {REQUIRED_RATIO}×")
    if usual / large > MOST_COST_RATIO:
        sys.exit(f"A step in the large world costs more than {MOST_COST_RATIO}× the usual")


if __name__ == "__main__":
    main()
