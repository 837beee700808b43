import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from forethought.sim.world.allocation import with_room
from forethought.sim.world.brain import INPUT_NAMES, Senses, remember
from forethought.sim.world.deciding import choose, learn_all
from forethought.sim.world.genes import inborn_brains
from forethought.sim.world.meadow import EAST, EVALUATION, coordinates
from forethought.sim.world.parameters import WorldParameters
from tests.sim.world.worlds import (
    MODES,
    SEEDS,
    assert_lawful,
    busy_world,
    change,
    examples,
    new_world,
)


def extremes(declaration):
    if "enum" in declaration:
        return declaration["enum"]
    if declaration["type"] == "boolean":
        return [False, True]
    return [declaration["default"], declaration["minimum"], declaration["maximum"]]


EXTREMES = {name: extremes(one) for name, one in WorldParameters.declarations().items()}
RECORD_ARRAYS = ("rules", "tally", "agents", "lessons")


def states_of(world, ticks):
    yield world.export_state()
    for _ in range(ticks):
        world.advance(1)
        yield world.export_state()


@examples(50)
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
    roomy.meadow = with_room(roomy.meadow, 2000, 2000)
    first_room = len(tight.meadow.agents)
    tight.advance(200)
    roomy.advance(200)
    assert tight.metrics()["agents"] > 2 * first_room
    assert tight.hash() == roomy.hash()


@examples(8)
@given(SEEDS, st.sampled_from(["both", "learning"]))
def test_nothing_learned_is_inherited_and_values_are_fixed_for_life(seed, mode):
    world = busy_world(seed, mode=mode)
    newborns = learners = 0
    for state in states_of(world, 60):
        inborn = state["brains"] == inborn_brains(state["genomes"])
        is_newborn = state["agent_born"] == world.clock
        assert inborn[is_newborn].all()
        assert inborn[..., EVALUATION].all()
        newborns += is_newborn.sum()
        learners += (~inborn).any(axis=(1, 2)).sum()
    assert newborns > 10
    assert learners > 100


@examples(8)
@given(SEEDS, st.sampled_from(["evolution", "neither", "random"]), st.integers(0, 60))
def test_no_weight_changes_with_learning_off(seed, mode, switched_at):
    world = busy_world(seed)
    world.advance(switched_at)
    change(world, mode=mode)
    brains, compared = {}, 0
    for state in states_of(world, 40):
        for agent, brain in zip(state["agent_id"], state["brains"], strict=True):
            compared += agent in brains
            assert np.array_equal(brains.setdefault(agent, brain), brain)
    assert compared > 100


@examples(15)
@given(SEEDS, st.sampled_from(MODES), st.integers(0, 60))
def test_new_genomes_come_only_from_evolution(seed, mode, switched_at):
    world = busy_world(seed)
    world.advance(switched_at)
    change(world, mode=mode)
    known = set(map(bytes, world.export_state()["genomes"]))
    seen = {bytes(genome) for state in states_of(world, 60) for genome in state["genomes"]}
    assert seen
    assert bool(seen - known) == (mode in ("both", "evolution"))


@examples(6)
@given(SEEDS, st.sampled_from(MODES))
def test_predators_cannot_harm_an_agent_in_a_tree(seed, mode):
    harmless = {"stone_damage": 0, "agent_damage": 0, "healing": 0}
    world = new_world(seed, mode=mode, trees=1000, predators=150, **harmless)
    health, sheltered = {}, 0
    for state in states_of(world, 40):
        now = dict(zip(state["agent_id"], state["agent_health"], strict=True))
        for agent in state["agent_id"][np.isin(state["agent_cell"], state["trees"])]:
            assert now[agent] == health.get(agent, 100)
            sheltered += 1
        health = now
    assert sheltered > 50
    assert world.metrics()["deaths_predator"] > 0


@examples(6)
@given(SEEDS)
def test_every_fed_agent_with_an_open_cell_breeds_however_crowded_the_world(seed):
    """Nothing dies or is eaten here, so only a lack of ground can stop the meadow from filling."""
    empty = dict.fromkeys(["stones", "trees", "predators", "stone_damage", "agent_damage"], 0)
    feast = {"metabolism": 0, "grass_energy": 100, "child_energy": 1, "breeding_energy": 50}
    world = new_world(seed, size=20, founders=1, mode="random", grass_floor=1000, **empty, **feast)
    world.advance(400)
    assert world.metrics()["agents"] == 20 * 20
    assert_lawful(world)


def test_predators_favour_no_point_of_the_compass():
    world = new_world(size=40, mode="random", metabolism=0.3, predator_damage=5, predators=200)
    places = [
        coordinates(state["predator_cell"].astype(int), 40) for state in states_of(world, 900)
    ]
    assert np.hstack(places).mean(axis=1) == pytest.approx([19.5, 19.5], abs=1.5)


def test_freezing_is_the_same_as_switching_both_off_however_the_run_is_cut():
    switched, frozen, resumed = busy_world(), busy_world(freeze_at=30), busy_world(freeze_at=30)
    switched.advance(30)
    change(switched, mode="neither")
    resumed.clock = 30
    resumed.restore_state(switched.export_state())
    for world in (switched, frozen, resumed):
        world.advance(60 - world.clock)
    assert switched.hash() == frozen.hash() == resumed.hash()


def test_poison_hurts_only_while_it_is_switched_on():
    world = new_world(poison_damage=100)
    world.advance(10)
    assert world.metrics()["deaths_poison"] == 0
    change(world, poison=True)
    world.advance(1)
    assert world.metrics()["deaths_poison"] > 10


def test_crbp_learns_the_rewarded_action():
    meadow = new_world(size=20, founders=1, reward_rate=0.5, punishment_rate=0.05).meadow
    meadow = meadow._replace(
        **{name: getattr(meadow, name).view(np.recarray) for name in RECORD_ARRAYS}
    )
    agent, brain = meadow.agents[0], meadow.brains[0]
    brain[:] = 0
    brain[INPUT_NAMES.index("bias")] = 0, 0.6, -0.6  # born to go west
    for record in (agent, meadow.lessons[0]):
        remember(record, Senses(sight=0x18180818, energy=0.5, health=1.0, in_tree=0.0, bias=1.0))
    actions = []
    for _ in range(150):
        choose(agent, brain, 1.0, meadow.generator)
        actions.append(agent.facing)
        agent.signal = 1 if agent.facing == EAST else -1
        learn_all(meadow)
    assert actions[0] != EAST
    assert set(actions[-50:]) == {EAST}
    assert brain[INPUT_NAMES.index("grass_east")].any()


@pytest.mark.parametrize(("plastic", "inputs"), [("sight", range(24)), ("body", range(24, 28))])
def test_only_plastic_weights_learn(plastic, inputs):
    world = busy_world(plastic_weights=plastic)
    world.advance(100)
    state = world.export_state()
    has_changed = (state["brains"] != inborn_brains(state["genomes"])).any(axis=(0, 2))
    assert np.flatnonzero(has_changed).tolist() == list(inputs)


@pytest.mark.parametrize("settings", [{"inheritance": "lamarck"}, {"learning_cost": 5}])
@pytest.mark.parametrize("mode", MODES)
def test_inheriting_lessons_and_paying_for_them_matter_only_to_learners(mode, settings):
    usual, other = busy_world(mode=mode), busy_world(mode=mode, **settings)
    usual.advance(100)
    other.advance(100)
    assert (usual.hash() != other.hash()) == (mode in ("both", "learning"))
    assert_lawful(other)


@pytest.mark.parametrize(("inheritance", "inherited"), [("darwin", 0), ("lamarck", 0.2)])
def test_children_get_what_was_learned_only_under_lamarck(inheritance, inherited):
    settings = {"mode": "learning", "reward_rate": 0, "punishment_rate": 0, "breeding_energy": 50}
    world = new_world(inheritance=inheritance, **settings)
    world.meadow.genomes[:] = 0b0110
    world.meadow.brains[:] = 0.2
    world.advance(1)
    state = world.export_state()
    children = state["brains"][state["agent_born"] == 1]
    assert len(children) > 50
    assert children[..., 1:].mean() == pytest.approx(inherited, abs=0.02)
    assert not children[..., 0].any()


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
    adapting, walking = new_world(seed=1), new_world(seed=1, mode="random")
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
    assert np.mean(sizes) < 2500
