"""How a study scales with workers, and what each run costs beyond its own computing.

Times are those of the whole command: start-up and the report are included.
"""

import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from forethought.live.warm_up import prepare
from forethought.studies.store import Store
from tests.serving import COMMAND


def timed(options):
    """The command's seconds, the seconds within its runs, and its own peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        began, peak = time.perf_counter(), 0
        command = [*COMMAND, "study", "world", *options.split(), "--out", folder]
        process = psutil.Popen(command, stdout=subprocess.DEVNULL)
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        seconds = time.perf_counter() - began
        with Store(Path(folder)) as store:
            return seconds, store.seconds(), peak / 2**20


def main():
    prepare("world")
    one, two = (timed(f"--seeds 1-250 --steps 20000 --workers {n}")[0] for n in (1, 2))
    print(f"250 worlds of 20,000 ticks: {one:.1f} s on one worker, {two:.1f} s on two,", end=" ")
    print(f"{one / two:.2f}×", flush=True)
    fixed = timed("--seeds 1 --steps 100 --workers 1")[0]
    print(f"One tiny run (start-up and report): {fixed:.1f} s")
    for runs, steps in [(1000, 100), (20_000, 10)]:
        seconds, within, peak = timed(f"--seeds 1-{runs} --steps {steps} --workers 1")
        print(
            f"{runs:,} runs of {steps} ticks: {seconds:.1f} s, {within:.1f} s of it in the runs;"
            f" {peak:.0f} MB"
        )


if __name__ == "__main__":
    main()
