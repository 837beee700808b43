"""Search for an ecology in which agents can be seen to learn to eat and to flee.

    python -m scripts.search_ecologies [--rounds 8]
    python -m scripts.search_ecologies --undo     # what each rule gives the hunted ecology

Each round draws ecologies around the best so far, and gives more seeds to those that do well
(successive halving). The search uses only seeds under 1,000, and always finds the same.
"""

from __future__ import annotations

import argparse
import json
import math
import random
from dataclasses import dataclass, field
from statistics import fmean

from forethought.sim.parameters import Value
from forethought.sim.world.model import World
from forethought.sim.world.parameters import ECOLOGIES, WorldParameters

RANGES: dict[str, tuple[float, float, float, float]] = {
    "body_input": (0.01, 1.0, 0.05, 0.013),
    "reward_rate": (0.1, 10.0, 3.0, 3.5),
    "punishment_rate": (0.005, 3.0, 0.3, 0.26),
    "rehearsals": (1, 16, 8, 7),
    "mutation": (0.001, 0.02, 0.004, 0.0072),
    "mating_range": (1, 20, 6, 14),
    "metabolism": (0.05, 1.5, 0.1, 0.19),
    "grass_energy": (1.0, 25.0, 8.0, 6.4),
    "grass_spread": (0.0005, 0.04, 0.001, 0.0036),
    "grass_sprouting": (0.5, 20.0, 3.0, 6.7),
    "remains_energy": (1.0, 40.0, 2.0, 2.7),
    "breeding_energy": (60.0, 99.0, 80.0, 85.0),
    "child_energy": (15.0, 49.0, 30.0, 40.0),
    "healing": (0.05, 4.0, 0.2, 0.23),
    "stones": (10, 200, 20, 19),
    "stone_damage": (0.5, 15.0, 2.0, 2.3),
    "agent_damage": (0.5, 15.0, 2.0, 2.9),
    "trees": (20, 400, 30, 50),
    "predators": (5, 200, 30, 58),
    "predator_damage": (1.0, 100.0, 7.0, 13.0),
    "predator_pace": (0.15, 1.0, 0.8, 0.46),
    "predator_scent": (1, 6, 4, 4),
}
"""Least and most, on a logarithmic scale, and two starting points. The first is reasoned: a weak
body input leaves the lessons to the eyes, and a predator with a nose, a little slower than its
prey, makes flight pay. The second is the best of a shorter search from near the first."""
FIXED: dict[str, Value] = {"first_grass": 400}

AIMS = {
    "eating_lead": 0.10,
    "flight_lead": 0.10,
    "inborn_flight": 0.30,
    "dislike": 0.30,
    "need": 0.7,
}
"""Adults above newborns early on; later, inborn flight above chance and predators' value below 0;
and the share of populations that die out without learning."""
TICKS, EARLY, EVERY = 20_000, range(1000, 5001), 500
FEWEST_AGENTS, MOST_AGENTS = 10, 250
HALVING = ((30, 1), (10, 3), (4, 6))
"""So many ecologies are tried on so many seeds."""


@dataclass
class Candidate:
    place: list[float]
    """In each range, from 0 to 1."""
    trials: list[dict[str, float] | None] = field(default_factory=list)

    @property
    def settings(self) -> dict[str, Value]:
        settings = dict(FIXED)
        for place, (name, (low, high, *_)) in zip(self.place, RANGES.items(), strict=True):
            value = float(f"{low * (high / low) ** place:.2g}")
            settings[name] = round(value) if isinstance(low, int) else value
        return settings

    @property
    def figures(self) -> dict[str, float]:
        """A run that failed counts as zero."""
        return {aim: fmean(trial[aim] if trial else 0 for trial in self.trials) for aim in AIMS}

    @property
    def score(self) -> float:
        """Going past one aim makes up for little of another."""
        shares = (figure / AIMS[aim] for aim, figure in self.figures.items())
        return fmean(1 - math.exp(-2 * share) for share in shares)


def trial(settings: dict[str, Value], seed: int) -> dict[str, float] | None:
    """The figures of `AIMS`, or None if the agents become too few or too many to watch."""
    world = World(WorldParameters.parse(settings), seed, {})
    early, late = [], []
    while world.clock < TICKS:
        world.advance(EVERY)
        now = world.metrics()
        if not FEWEST_AGENTS <= now["agents"] <= MOST_AGENTS or math.isnan(now["adult_flight"]):
            return None
        if world.clock in EARLY:
            early.append(now)
        elif world.clock > TICKS // 2:
            late.append(now)
    return {
        "eating_lead": fmean(now["adult_approach"] - now["newborn_approach"] for now in early),
        "flight_lead": fmean(now["adult_flight"] - now["newborn_flight"] for now in early),
        "inborn_flight": fmean(now["newborn_flight"] - 0.25 for now in late),
        "dislike": fmean(-now["value_predator"] for now in late),
        "need": fmean(dies_without_learning(settings, (seed + more) % 1000) for more in range(3)),
    }


def dies_without_learning(settings: dict[str, Value], seed: int) -> bool:
    world = World(WorldParameters.parse(settings | {"mode": "evolution"}), seed, {})
    world.advance(2000)
    return bool(world.stopped)


def best_of(candidates: list[Candidate], seeds: list[int]) -> list[Candidate]:
    for kept, tried in HALVING:
        candidates = candidates[:kept]
        for candidate in candidates:
            fresh = seeds[len(candidate.trials) : tried]
            candidate.trials += [trial(candidate.settings, seed) for seed in fresh]
        candidates.sort(key=lambda candidate: -candidate.score)
    return candidates


def offspring(parents: list[Candidate], chance: random.Random) -> Candidate:
    one, other = chance.sample(parents, 2)
    share = chance.random()
    mixed = (a + share * (b - a) for a, b in zip(one.place, other.place, strict=True))
    return Candidate([min(max(chance.gauss(place, 0.07), 0.0), 1.0) for place in mixed])


def undo_each_rule() -> None:
    """Means over the runs that did not fail, with one rule at a time back at its default."""
    for rule in (None, "body_input", "predator_pace", "predator_scent"):
        settings = {name: value for name, value in ECOLOGIES["hunted"].items() if name != rule}
        trials = [figures for seed in range(2001, 2021) if (figures := trial(settings, seed))]
        means = {aim: round(fmean(one[aim] for one in trials), 3) for aim in AIMS if trials}
        print(json.dumps({"undone": rule, "lasted": len(trials), **means}), flush=True)


def search(rounds: int) -> None:
    chance, drawn = random.Random(1), HALVING[0][0]
    places = (
        [math.log(at / low, high / low) for at in starts] for low, high, *starts in RANGES.values()
    )
    best = [Candidate(list(place)) for place in zip(*places, strict=True)]
    for number in range(1, rounds + 1):
        candidates = best + [offspring(best, chance) for _ in range(drawn - len(best))]
        best = best_of(candidates, chance.sample(range(1, 1000), HALVING[-1][1]))
        for candidate in best[:2]:
            figures = {aim: round(figure, 3) for aim, figure in candidate.figures.items()}
            line = {"round": number, "score": round(candidate.score, 3), **figures}
            print(json.dumps(line | {"settings": candidate.settings}), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--undo", action="store_true")
    options = parser.parse_args()
    if options.undo:
        undo_each_rule()
    else:
        search(options.rounds)
