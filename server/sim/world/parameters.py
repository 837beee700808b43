"""What can be set. Numbers of things are per 100×100 cells, and scale with the area."""

from __future__ import annotations

from functools import partial
from typing import Literal

from ..parameters import Parameters, Value, parameter

Mode = Literal["both", "evolution", "learning", "neither", "random"]

LARGEST_SIZE = 400

ECOLOGIES: dict[str, dict[str, Value]] = {
    "harsh": {},
    "gentle": {
        "metabolism": 0.75,
        "predator_life": "breeding",
        "predators": 4,
        "predator_arrival": 1000,
    },
    "slow": {
        "metabolism": 0.1,
        "grass_energy": 0.8,
        "remains_energy": 6.0,
        "breeding_energy": 65.0,
        "tree_life": 5000,
        "predators": 2,
    },
    "hunted": {
        "body_input": 0.02,
        "reward_rate": 8.0,
        "punishment_rate": 0.65,
        "rehearsals": 5,
        "mutation": 0.004,
        "mating_range": 8,
        "stones": 16,
        "trees": 40,
        "first_grass": 400,
        "grass_spread": 0.003,
        "grass_sprouting": 3.0,
        "grass_energy": 8.0,
        "remains_energy": 1.5,
        "metabolism": 0.08,
        "breeding_energy": 85.0,
        "child_energy": 35.0,
        "healing": 0.3,
        "stone_damage": 2.5,
        "agent_damage": 2.5,
        "predators": 60,
        "predator_damage": 5.5,
        "predator_pace": 0.7,
        "predator_scent": 4,
    },
}
"""Changes to the defaults. Learning alone outlives evolution alone in the harsh one, and not in
the gentle one. In the slow one, lives are long enough to learn to go for grass. In the hunted one,
agents learn to eat and to flee."""

_PER_AREA = "per 100×100"
_ground = partial(parameter, group="Ground", live=True, source="ours")
_agents = partial(parameter, group="Agents", live=True, source="ours")
_predators = partial(parameter, group="Predators", live=True, source="ours")
_brain = partial(parameter, group="Learning and evolution", live=True, source="ours")


class WorldParameters(Parameters):
    mode: Mode = _brain(
        "both",
        "Which kinds of adaptation are at work",
        source="literature",
        labels={
            "both": "Learning and evolution",
            "evolution": "Evolution only",
            "learning": "Learning only",
            "neither": "Neither",
            "random": "Random walk",
        },
    )
    reward_rate: float = _brain(0.2, "Learning rate after a reward", between=(0, 10))
    punishment_rate: float = _brain(0.02, "Learning rate after a punishment", between=(0, 10))
    rehearsals: int = _brain(8, "Most repeats of one lesson", between=(1, 50))
    plastic_weights: Literal["all", "sight", "body"] = _brain(
        "all",
        "Which action weights learn; those for the body are energy, health, tree and bias",
        labels={"all": "All weights", "sight": "Weights for sight", "body": "Weights for the body"},
    )
    learning_cost: float = _brain(
        0.0, "Energy that an agent pays to change its weights by 1 in all", between=(0, 20)
    )
    inheritance: Literal["darwin", "lamarck"] = _brain(
        "darwin",
        "Whether what parents have learned is written into their child's genes",
        labels={"darwin": "Darwinian", "lamarck": "Lamarckian"},
    )
    mutation: float = _brain(0.01, "Chance that a bit of a child's genome flips", between=(0, 0.5))
    mating_range: int = _brain(
        6, "How far away a mate may be; 0 for no mating", between=(0, 20), unit="cells"
    )

    freeze_at: int = _brain(
        0, "Tick after which learning and evolution are both off; 0 for never", between=(0, 10**6)
    )

    size: int = _ground(
        100,
        "Side of the meadow",
        between=(20, LARGEST_SIZE),
        unit="cells",
        live=False,
        source="literature",
    )
    stones: int = _ground(
        120, "Stones inside the wall", between=(0, 1000), unit=_PER_AREA, live=False
    )
    trees: int = _ground(200, "Usual number of trees", between=(0, 1000), unit=_PER_AREA)
    tree_life: int = _ground(1700, "Mean life of a tree", between=(10, 100_000), unit="ticks")
    first_grass: int = _ground(
        3000, "Tufts of grass at the start", between=(0, 6000), unit=_PER_AREA, live=False
    )
    grass_spread: float = _ground(
        0.04, "Chance a tick that a tuft seeds a neighbouring cell", between=(0, 0.5)
    )
    grass_sprouting: float = _ground(
        8.0, "Seeds that land at random each tick", between=(0, 200), unit=_PER_AREA
    )
    grass_floor: int = _ground(
        50,
        "Grass is reseeded when there is less than this",
        between=(0, 1000),
        unit=_PER_AREA,
        source="literature",
    )
    grass_energy: float = _ground(6.0, "Energy in a tuft of grass", between=(0, 100))
    poison: bool = _ground(False, "Whether grass hurts the agent that it feeds")
    poison_damage: float = _ground(6.0, "Health lost to a poisonous tuft", between=(0, 100))
    remains_energy: float = _ground(
        40.0, "Energy in a dead body; a quarter of it if starved", between=(0, 200)
    )
    remains_decay: float = _ground(0.4, "Energy that remains lose each tick", between=(0, 20))
    bite: float = _ground(20.0, "Energy in one bite of remains", between=(1, 100))

    founders: int = _agents(
        100,
        "Agents at the start",
        between=(1, 1000),
        unit=_PER_AREA,
        live=False,
        source="literature",
    )
    metabolism: float = _agents(1.5, "Energy that an agent burns each tick", between=(0, 10))
    body_input: float = _agents(
        1.0,
        "Size of the bias input, and of the inputs for full energy and full health",
        between=(0, 1),
        live=False,
    )
    breeding_energy: float = _agents(60.0, "Energy at which an agent breeds", between=(50, 100))
    child_energy: float = _agents(25.0, "Energy that a parent gives its child", between=(1, 49))
    healing: float = _agents(1.5, "Health regained each tick, out of 100", between=(0, 100))
    stone_damage: float = _agents(6.0, "Health lost by walking into a stone", between=(0, 100))
    agent_damage: float = _agents(3.0, "Health that an agent's blow takes", between=(0, 100))

    predator_life: Literal["fixed", "breeding"] = _predators(
        "fixed",
        "Whether predators keep their number, or breed and starve",
        source="literature",
        labels={"fixed": "Fixed number", "breeding": "Breed and starve"},
    )
    predators: int = _predators(
        54, "Predators; if they breed, those at the start", between=(0, 200), unit=_PER_AREA
    )
    predator_damage: float = _predators(
        40.0, "Health that a predator's blow takes", between=(0, 100)
    )
    predator_pace: float = _predators(
        1.0, "Share of the ticks on which a predator acts", between=(0, 1)
    )
    predator_scent: int = _predators(
        0,
        "How far a predator smells agents all around, and goes for them diagonally too",
        between=(0, 6),
        unit="cells",
    )
    predator_metabolism: float = _predators(
        0.6, "Energy that a breeding predator burns each tick", between=(0, 10)
    )
    predator_arrival: int = _predators(
        200,
        "Mean time between newcomers on 100×100 cells, if predators breed",
        between=(1, 100_000),
        unit="ticks",
        source="literature",
    )

    @property
    def area_scale(self) -> float:
        return self.size * self.size / 10_000

    def is_frozen(self, clock: int) -> bool:
        return 0 < self.freeze_at <= clock

    def scaled(self, number: int) -> int:
        """A number per 100×100 cells, on this meadow. Some never rounds to none."""
        return max(round(number * self.area_scale), min(number, 1))
