import numpy as np
import pytest

from tests.sim.world.twin import Twin
from tests.sim.world.worlds import MODES, busy_world, change, new_world


def run_side_by_side(world, twin, ticks):
    for _ in range(ticks):
        world.advance(1)
        if twin.agents:
            twin.tick()
        assert world.meadow.generator == twin.generator, f"parted at tick {twin.clock}"
    state, metrics = world.export_state(), world.metrics()
    for kind, group, fields in (
        ("agent", twin.agents, ["id", "energy", "health", "facing", "parent", "mate", "born"]),
        ("predator", twin.predators, ["id", "energy", "health", "facing"]),
    ):
        assert [twin.xy(cell) for cell in state[f"{kind}_cell"]] == [one.cell for one in group]
        for field in fields:
            # The twin adds up the cost of a lesson in another order.
            error = 1e-9 if field == "energy" and world.parameters.learning_cost else 0
            expected = pytest.approx([getattr(one, field) for one in group], rel=0, abs=error)
            assert state[f"{kind}_{field}"].tolist() == expected
    for cover, cells in twin.patches.items():
        assert [twin.xy(cell) for cell in state[cover]] == cells
    assert state["meat"].tolist() == [twin.meat[cell] for cell in twin.patches["remains"]]
    assert state["brains"].transpose(0, 2, 1).tolist() == [agent.brain for agent in twin.agents]
    genome_bits = np.unpackbits(state["genomes"][..., None], axis=2, count=4, bitorder="little")
    assert genome_bits.reshape(-1, 448).tolist() == [agent.genome for agent in twin.agents]
    assert state["flips"].tolist() == [agent.flips for agent in twin.agents]
    assert {cause: metrics[f"deaths_{cause}"] for cause in twin.deaths} == twin.deaths
    assert (metrics["agent_steps"], metrics["climbs"]) == (twin.agent_steps, twin.climbs)


@pytest.mark.parametrize("predator_life", ["fixed", "breeding"])
@pytest.mark.parametrize("mode", MODES)
def test_kernel_equals_twin(mode, predator_life):
    world = busy_world(mode=mode, predator_life=predator_life)
    twin = Twin(world)
    run_side_by_side(world, twin, 150)
    assert world.metrics()["births"] > 20


@pytest.mark.parametrize(
    "settings",
    [
        {"plastic_weights": "sight", "body_input": 0.3},
        {"plastic_weights": "body", "learning_cost": 3},
        {"inheritance": "lamarck", "reward_rate": 6, "learning_cost": 0.5},
        {"inheritance": "lamarck", "mode": "learning"},
        {"predator_pace": 0.7, "predator_scent": 6, "predators": 100},
    ],
    ids=lambda settings: "-".join(settings),
)
def test_kernel_equals_twin_under_other_rules(settings):
    world = busy_world(**settings)
    run_side_by_side(world, Twin(world), 60)
    assert world.metrics()["births"] > 20


def test_kernel_equals_twin_on_the_default_world():
    world = new_world(seed=2)
    run_side_by_side(world, Twin(world), 80)


def test_kernel_equals_twin_through_live_changes_and_every_cause_of_death():
    world = busy_world(seed=3)
    twin = Twin(world)
    for settings in (
        {"mode": "both"},
        {"mode": "evolution", "predators": 120},
        {"mode": "random", "predators": 20, "poison": True, "poison_damage": 30},
        {"mode": "learning", "predator_life": "breeding", "remains_energy": 150, "poison": False},
        {"mode": "both", "predator_life": "fixed", "remains_energy": 0, "reward_rate": 8},
    ):
        change(world, **settings)
        twin.rules = world.parameters
        run_side_by_side(world, twin, 60)
    assert twin.agents
    assert all(twin.deaths.values())
