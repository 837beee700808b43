"""Whether a run is as light after a million ticks, or 100,000 generations, as at its start."""

import random
import statistics
from functools import partial
from timeit import timeit

import psutil

import forethought
from benchmarks.endless import ENDLESS
from forethought.formats import save_file
from forethought.formats.packing import pack
from forethought.formats.payloads import frame_of, history_of
from forethought.formats.playback import Playback

LENGTHS = {"rooms": 100_000, "world": 1_000_000, "crypsis": 100_000, "neurons": 1_000_000}


def rewind_seconds(simulation):
    """The medians of nine jumps to earlier steps, and of a step back from each."""
    chance, jumps, steps_back = random.Random(1), [], []
    for _ in range(9):
        copy = forethought.Simulation(simulation.experiment.copy())
        step = chance.randrange(1, simulation.step)
        jumps.append(timeit(partial(copy.seek, step), number=1))
        steps_back.append(timeit(partial(copy.seek, step - 1), number=1))
    return statistics.median(jumps), statistics.median(steps_back)


def weigh(simulation):
    experiment = simulation.experiment
    frame, charts = (
        pack(frame_of(experiment, Playback(playing=True, speed=None), None)),
        pack(history_of(experiment, [])),
    )
    jump, step_back = rewind_seconds(simulation)
    print(
        f"  {simulation.step:>9,}: frame {len(frame) / 1000:.1f} KB,"
        f" charts {len(charts) // 1000} KB,"
        f" checkpoints {experiment.runs[0].checkpoints.nbytes / 2**20:.1f} MB,"
        f" file {len(save_file.to_bytes(experiment)) // 1000} KB,"
        f" process {psutil.Process().memory_info().rss >> 20} MB,"
        f" jump {1000 * jump:.0f} ms, step back {1000 * step_back:.0f} ms",
        flush=True,
    )


def main():
    for model, length in LENGTHS.items():
        print(model)
        simulation = forethought.run(model, steps=0, **ENDLESS[model])
        for steps in (length // 100, length // 10, length):
            weigh(simulation.advance(steps - simulation.step))


if __name__ == "__main__":
    main()
