"""Worlds to test on, and the laws that hold in all of them."""

import numpy as np
import pytest
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from forethought.sim.world.model import World
from forethought.sim.world.parameters import WorldParameters
from forethought.sim.world.strokes import DIGITS

MODES = ["both", "evolution", "learning", "neither", "random"]
SEEDS = st.integers(1, 999)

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


def path_of(start, *moves):
    numbers = [n for at in start for n in ((at + 32) // 64, (at + 32) % 64 - 32)]
    return "".join(DIGITS[n + 32] for n in [*numbers, *(n for move in moves for n in move)])


def examples(count):
    return hypothesis_settings(max_examples=count, deadline=None, derandomize=True)


def assert_lawful(world):
    state = world.export_state()
    # Restoring checks ranges and one creature a cell, and builds the grid afresh.
    copy = World(world.parameters, world.seed, {})
    copy.clock = world.clock
    copy.restore_state(state)
    assert np.array_equal(copy.meadow.cells, world.meadow.cells)
    assert state["tally_next_agent_id"] - state["deaths"].sum() == world.metrics()["agents"]
    income = sum(state[f"tally_energy_{way}"][0] for way in ("endowed", "grazed", "scavenged"))
    outgo = sum(state[f"tally_energy_{way}"][0] for way in ("burnt", "buried"))
    assert outgo + state["agent_energy"].sum() == pytest.approx(income, rel=1e-9)
