import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forethought.sim.world.brain import INPUT_NAMES, Senses, choose, learn
from forethought.sim.world.genes import inborn_brains
from forethought.sim.world.meadow import EAST, enlarged
from forethought.sim.world.parameters import WorldParameters
from tests.sim.world.worlds import MODES, busy_world, change, new_world


def extremes(declaration):
    if "enum" in declaration:
        return declaration["enum"]
    return [declaration["default"], declaration["minimum"], declaration["maximum"]]


EXTREMES = {name: extremes(one) for name, one in WorldParameters.declarations().items()}


def assert_lawful(world):
    state, metrics = world.export_state(), world.metrics()
    # Restoring checks ranges and one creature a cell, and builds the grid afresh.
    copy = type(world)(world.parameters, world.seed, {})
    copy.restore_state(state)
    assert np.array_equal(copy.meadow.cells, world.meadow.cells)
    founders = world.parameters.scaled(world.parameters.founders)
    assert founders + metrics["births"] - state["deaths"].sum() == metrics["agents"]
    income = sum(state[f"tally_energy_{way}"][0] for way in ("endowed", "grazed", "scavenged"))
    outgo = sum(state[f"tally_energy_{way}"][0] for way in ("burnt", "buried"))
    assert outgo + state["agent_energy"].sum() == pytest.approx(income, rel=1e-9)


@settings(max_examples=50, deadline=None, derandomize=True)
@given(
    st.fixed_dictionaries(
        {name: st.sampled_from(values) for name, values in (EXTREMES | {"size": [20, 33]}).items()}
    )
)
def test_laws_hold_with_parameters_at_their_extremes(values):
    world = new_world(**values)
    for ticks in (0, 1, 20, 80):
        world.advance(ticks)
        assert_lawful(world)


@pytest.mark.parametrize("end", [-2, -1])
def test_laws_hold_with_all_parameters_at_one_end(end):
    world = new_world(**{name: values[end] for name, values in EXTREMES.items()})
    world.advance(12)
    assert_lawful(world)


def test_all_modes_of_a_seed_start_alike_and_then_part():
    worlds = [new_world(mode=mode) for mode in MODES]
    assert len({world.hash() for world in worlds}) == 1
    for world in worlds:
        world.advance(200)
    assert len({world.hash() for world in worlds}) == len(MODES)


def test_spare_room_changes_nothing():
    lush = {"founders": 100, "predator_life": "breeding", "metabolism": 0.1, "agent_damage": 0}
    tight, roomy = busy_world(**lush), busy_world(**lush)
    roomy.meadow = enlarged(roomy.meadow, 2000, 2000)
    first_room = len(tight.meadow.agents)
    tight.advance(200)
    roomy.advance(200)
    assert tight.metrics()["agents"] > 4 * first_room
    assert tight.hash() == roomy.hash()


def test_nothing_learned_is_inherited():
    world = busy_world()
    newborns = 0
    for _ in range(100):
        world.advance(1)
        state = world.export_state()
        inborn = (state["brains"] == inborn_brains(state["genomes"])).all(axis=(1, 2))
        assert inborn[state["agent_born"] == world.clock].all()
        newborns += (state["agent_born"] == world.clock).sum()
    assert newborns > 20
    assert not inborn.all()


def test_evaluation_network_is_fixed_for_life():
    world = busy_world()
    world.advance(100)
    state = world.export_state()
    assert np.array_equal(state["brains"][..., 0], inborn_brains(state["genomes"])[..., 0])


def test_learning_off_freezes_what_was_learned():
    world = new_world()
    world.advance(50)
    change(world, mode="evolution")
    before = {row[0]: row[-84:] for row in world.population().rows}
    world.advance(30)
    after = {row[0]: row[-84:] for row in world.population().rows if row[0] in before}
    assert len(after) > 20
    assert after.items() <= before.items()


@pytest.mark.parametrize("mode", MODES)
def test_new_genomes_come_only_from_evolution(mode):
    world = busy_world(mode=mode)
    founders = set(map(bytes, world.export_state()["genomes"]))
    world.advance(100)
    genomes = set(map(bytes, world.export_state()["genomes"]))
    assert genomes
    assert bool(genomes - founders) == (mode in ("both", "evolution"))


def test_predators_cannot_harm_an_agent_in_a_tree():
    world = new_world(trees=1000, predators=60, stone_damage=0, agent_damage=0, healing=0)
    health, sheltered = {}, 0
    for _ in range(60):
        world.advance(1)
        state = world.export_state()
        now = dict(zip(state["agent_id"], state["agent_health"], strict=True))
        for agent in state["agent_id"][np.isin(state["agent_cell"], state["trees"])]:
            assert now[agent] == health.get(agent, 100)
            sheltered += 1
        health = now
    assert sheltered > 100
    assert world.metrics()["deaths_predator"] > 0


def test_crbp_learns_the_rewarded_action():
    world = new_world(reward_rate=0.5, punishment_rate=0.05)
    rules, generator = world.meadow.rules.view(np.recarray)[0], world.meadow.generator
    brain = np.zeros((len(INPUT_NAMES), 3), np.float32)
    brain[INPUT_NAMES.index("bias")] = 0, 0.6, -0.6  # born to go west
    senses = Senses(sight=0x18180818, energy=0.5, health=1.0, in_tree=0.0)
    actions = []
    for _ in range(150):
        actions.append(choose(brain, senses, generator))
        learn(brain, senses, actions[-1], actions[-1] == EAST, rules, generator)
    assert actions[0] != EAST
    assert set(actions[-50:]) == {EAST}
    assert brain[INPUT_NAMES.index("grass_east")].any()


def test_an_extinct_world_stays_as_it_is():
    world = new_world(grass_energy=0, remains_energy=0, metabolism=1)
    world.advance(1000)
    assert (world.stopped, world.clock) == ("extinct", 60)
    final = world.hash()
    world.advance(10)
    assert world.hash() == final
    assert len(world.frame()["ids"]) == world.metrics()["predators"]
    assert world.population().rows == []


def test_default_world_outlives_the_random_walk_on_a_green_meadow():
    adapting, walking = new_world(seed=1001), new_world(seed=1001, mode="random")
    adapting.advance(10_000)
    walking.advance(10_000)
    assert (adapting.stopped, walking.stopped) == (None, "extinct")
    assert adapting.metrics()["grass"] > 5 * adapting.parameters.grass_floor


def test_default_frames_are_small():
    world, sizes = new_world(), []
    for _ in range(30):
        arrays = [part for part in world.frame().values() if isinstance(part, np.ndarray)]
        sizes.append(len(zlib.compress(b"".join(map(bytes, arrays)))))
        world.advance(200)
    assert np.mean(sizes) < 2100
