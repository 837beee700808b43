"""What the laboratory adds to a user's own code: `python -m benchmarks.own_models`."""

import sys
import time

import numpy as np

import forethought as ft
from forethought.models import World

MOST_ADDED = 0.1
LEAST_KEPT = 0.5
REPEATS = 7
SEED = 2001


class Diffusion(ft.Model):
    size = ft.parameter(8800, between=(1, 10**6))

    def setup(self):
        self.places = np.zeros(self.size)

    def update(self):
        self.places += self.random.standard_normal(len(self.places))

    def metrics(self):
        return {"first": self.places[0]}


class Watched(World):
    def after_tick(self):
        self.rules["metabolism"] = self.parameters.metabolism


def bare_loop(steps):
    chance, places = np.random.default_rng(SEED), np.zeros(8800)
    for _ in range(steps):
        places += chance.standard_normal(len(places))


def best_seconds(*jobs):
    def seconds(job):
        start = time.process_time()
        job()
        return time.process_time() - start

    return np.min([list(map(seconds, jobs)) for _ in range(REPEATS)], axis=0)


def main():
    print(f"CPU time, best of {REPEATS}, with charts and checkpoints")
    missed = False
    for steps in (2000, 20_000):
        bare, ours = best_seconds(
            lambda n=steps: bare_loop(n), lambda n=steps: ft.run(Diffusion, seed=SEED, steps=n)
        )
        print(f"{steps:,} NumPy steps of {1e6 * bare / steps:.0f} µs: {ours / bare - 1:+.1%}")
        missed |= ours / bare - 1 > MOST_ADDED
    for steps in (10_000, 50_000):
        plain, hooked = best_seconds(
            *(
                lambda m=model, n=steps: ft.run(m, seed=SEED, steps=n)
                for model in ("world", Watched)
            )
        )
        print(f"{steps:,} ticks of a world with a hook keep {plain / hooked:.0%} of the speed")
        missed |= plain / hooked < LEAST_KEPT
    if missed:
        sys.exit(f"The aim is at most {MOST_ADDED:+.0%}, and at least {LEAST_KEPT:.0%}")


if __name__ == "__main__":
    main()
