"""Worlds to test on."""

from forethought.sim.world.model import World
from forethought.sim.world.parameters import WorldParameters

MODES = ["both", "evolution", "learning", "neither", "random"]

# Small, crowded and harsh, so that every rule comes into play within a few hundred ticks.
BUSY = {
    "size": 24,
    "founders": 600,
    "trees": 700,
    "tree_life": 60,
    "predators": 40,
    "predator_damage": 25,
    "predator_arrival": 3,
    "predator_metabolism": 2,
    "grass_energy": 25,
    "grass_sprouting": 70,
    "grass_floor": 400,
    "metabolism": 1.2,
    "agent_damage": 30,
    "stone_damage": 20,
    "mutation": 0.02,
    "reward_rate": 0.5,
}


def new_world(seed=1, **settings):
    return World(WorldParameters.parse(settings), seed, {})


def busy_world(seed=1, **settings):
    return new_world(seed, **BUSY | settings)


def change(world, **settings):
    world.retune(world.parameters.changed_live(settings))
