"""A Crypsis generation against the same in batched NumPy: `python -m benchmarks.crypsis`.

Both sides start from one evolved population, live a whole life and breed. NumPy's creatures reach
for berries all at once, and it has its own random numbers, so the two agree on average only.
"""

import sys
import time

import numpy as np

import forethought
from forethought.sim.crypsis import creatures, food, ground, life

REQUIRED_RATIO = 2
REPEATS = 7
SEED = 2001
SIZES = {"usual": {}, "largest": {"population": 400, "hidden": 8}}

# Places and headings are complex numbers, which halves the number of NumPy calls.
EYES = (life.EYE_AHEAD * np.array([1, 0, 1]) + life.EYE_ASIDE * np.array([-1j, 0, 1j])).astype("F")
NINE = (np.arange(3)[:, None] * food.COLUMNS + np.arange(3)).ravel()
_ROW, _COLUMN = np.divmod(np.arange(food.ROWS * food.COLUMNS), food.COLUMNS)
CORNERS = ((_COLUMN - 1 + 1j * (_ROW - 1)) * food.PLOT).astype("F")
LAST = np.array([life.LAST_X, life.LAST_Y])


def pairs(places):
    return places.view(np.float32).reshape(*places.shape, 2)


def within(places):
    return np.minimum(np.maximum(pairs(places), 0), LAST)


def squash(total):
    return total / (1 + np.abs(total))


class NumpyCrypsis:
    """Takes over from a model whose generation has just hatched."""

    def __init__(self, model):
        self.rules, self.random = model.parameters, np.random.default_rng(model.seed)
        self.colour, self.weights = (genes.copy() for genes in model.genomes)
        kinds, berries, bodies = model.habitat.ground.ravel(), model.habitat.food, model.bodies
        self.cell_colour, self.cell_response = ground.COLOURS[kinds], life.RESPONSES[kinds]
        self.berry, self.wait = berries.x + 1j * berries.y, berries.wait.copy()
        self.place = bodies.x + 1j * bodies.y
        self.heading = bodies.heading_x + 1j * bodies.heading_y
        self.luck = bodies.luck.copy()

    def generation(self):
        count = len(self.colour)
        inward = self.weights[:, :, : creatures.TO_TURN].copy()
        outward = self.weights[:, :, creatures.TO_TURN :].copy()
        senses = np.ones((count, creatures.TO_TURN), np.float32)
        alive, safety = np.ones(count, bool), np.ones(count, np.float32)
        eaten, age, exposure = np.zeros((3, count), np.float32)
        for tick in range(1, self.rules.life + 1):
            seen = within(self.place[:, None] + self.heading[:, None] * EYES).astype(np.intp)
            cells = seen[..., 1] * ground.WIDTH + seen[..., 0]
            senses[:, : creatures.FOOD_AHEAD] = self.cell_response.take(cells, 0).reshape(count, -1)
            smell = self.forage(seen[:, 1] // food.PLOT, alive, eaten)
            senses[:, creatures.FOOD_AHEAD : creatures.BIAS] = pairs(smell)
            hidden = squash(np.einsum("chs,cs->ch", inward, senses))
            turn, drive = squash(hidden[:, None] @ outward)[:, 0].T

            contrast = np.abs(self.colour - self.cell_colour.take(cells[:, 1])) * alive
            age += alive
            exposure += contrast
            safety *= 1 - self.rules.predation * min(tick / life.GROWING_TICKS, 1) * contrast**2
            alive &= safety >= self.luck
            self.move(turn, (drive + 1) * (life.TOP_SPEED / 2) * alive)
        self.breed(np.lexsort([-age, -eaten]))
        return {
            "fitness": eaten.mean(),
            "survival": alive.mean(),
            "contrast": (exposure / age).mean(),
        }

    def forage(self, plot_at, alive, eaten):
        due = np.flatnonzero(self.wait == 1)
        offsets = self.random.random(2 * len(due), np.float32).view("F")
        self.berry[due] = CORNERS[due] + food.PLOT * offsets
        self.wait -= 1
        corner = plot_at[:, 1] * food.COLUMNS + plot_at[:, 0]
        distances = np.abs(self.berry.take(corner[:, None] + NINE) - self.place[:, None])
        plot = corner + NINE.take(distances.argmin(axis=1))
        towards = self.berry.take(plot) - self.place
        distance = np.abs(towards)
        biting = np.flatnonzero(alive & (distance < life.BITE))
        picked, winner = plot[biting], np.empty(len(self.berry), np.intp)
        winner[picked] = biting
        eaten[winner[picked]] += 1
        self.berry[picked], self.wait[picked] = food.NOWHERE, self.rules.regrowth
        scale = (distance < food.SMELL) / np.maximum(distance, life.BITE)
        return towards * self.heading.conj() * scale

    def move(self, turn, speed):
        half = 1 + turn * np.complex64(1j * life.SHARPEST_TURN)
        self.heading *= half / half.conj()
        wanted = self.place + self.heading * speed
        kept = within(wanted)
        np.negative(pairs(self.heading), out=pairs(self.heading), where=kept != pairs(wanted))
        self.place = kept.view("F").ravel()

    def breed(self, ranking):
        rules, random, count = self.rules, self.random, len(ranking)

        def mutated(genes, rate, size):
            chosen = random.random(genes.shape, np.float32) < rate
            genes[chosen] += random.normal(0, size, np.count_nonzero(chosen))
            return genes

        parent = random.choice(ranking[: round(rules.parents * count)], count)
        weights = mutated(self.weights[parent], rules.mutation_rate, rules.mutation_size)
        self.weights = weights.clip(-creatures.MAX_WEIGHT, creatures.MAX_WEIGHT)
        colour = mutated(
            self.colour[parent], rules.colour_mutation_rate, rules.colour_mutation_size
        )
        self.colour = 1 - np.abs(1 - np.abs(colour))
        angle, reach, self.luck = random.random((3, count), np.float32)
        self.heading = np.exp(2j * np.pi * angle)
        self.place = within(self.place[parent] + self.heading * np.sqrt(reach)).view("F").ravel()


def seconds_each(generation, count):
    start = time.process_time()
    for _ in range(count):
        generation()
    return (time.process_time() - start) / count


def compare(settings):
    """The best times of NumPy and of ours, and the fitness that each has at the end."""
    run = forethought.run("crypsis", seed=SEED, steps=100, **settings)
    model = run.model
    peer = NumpyCrypsis(model)
    sides = [(peer.generation, 10), (lambda: run.advance(1), 10)]
    rounds = [[seconds_each(*side) for side in sides] for _ in range(REPEATS)]
    return *np.min(rounds, axis=0), peer.generation()["fitness"], model.metrics()["fitness"]


def main():
    print(f"Milliseconds of CPU time for a generation, best of {REPEATS}")
    for size, settings in SIZES.items():
        theirs, ours, their_fitness, our_fitness = compare(settings)
        print(
            f"{size:8} NumPy {1000 * theirs:6.2f}  Crypsis {1000 * ours:5.2f}"
            f"  {theirs / ours:4.1f}× NumPy  (fitness {their_fitness:.1f} and {our_fitness:.1f})"
        )
        if theirs / ours < REQUIRED_RATIO:
            sys.exit(f"Slower than the required {REQUIRED_RATIO}×")


if __name__ == "__main__":
    main()
