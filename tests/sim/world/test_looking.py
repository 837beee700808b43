"""The census and the inspector, against plain arithmetic and against what then happens."""

import itertools
import math

import numpy as np
import pytest

from forethought.sim.world.brain import INPUT_NAMES, WAYS
from forethought.sim.world.genes import inborn_brains
from tests.sim.world.twin import KINDS, Twin, squash
from tests.sim.world.worlds import busy_world, change, new_world, path_of


def plain_chance(brain, kind, seen_at, move, body):
    inputs = dict.fromkeys(INPUT_NAMES, 0.0)
    inputs |= {"energy": body / 2, "health": body, "bias": body}
    inputs |= {f"{kind}_{WAYS[seen_at]}": 5 / 6} if kind else {}
    ones = [np.clip(2 * squash(x) - 0.5, 0, 1) for x in (list(inputs.values()) @ brain)[1:]]
    return math.prod(p if bit else 1 - p for p, bit in zip(ones, divmod(move, 2), strict=True))


@pytest.mark.parametrize("body", [1, 0.25])
def test_the_census_equals_its_twin(body):
    world = new_world(size=50, founders=400, mutation=0.05, metabolism=0.5, body_input=body)
    world.advance(200)
    state = world.export_state()
    adults = state["brains"][world.clock - state["agent_born"] >= 50]
    assert 5 < len(adults) < len(state["brains"])
    bits = np.unpackbits(state["genomes"][:, :84, None], axis=2, count=4, bitorder="little")
    flips = state["flips"].reshape(-1, 4, 28)
    expected = {
        "diversity": np.mean([(a != b).mean() for a, b in itertools.combinations(bits, 2)]),
        "flips_neutral": flips[:, 3].mean(),
    }
    for age, brains in (("newborn", inborn_brains(state["genomes"])), ("adult", adults)):
        cases = list(itertools.product(brains, range(4)))
        expected[f"{age}_approach"] = np.mean(
            [plain_chance(b, "grass", w, w, body) for b, w in cases]
        )
        expected[f"{age}_flight"] = np.mean(
            [plain_chance(b, "predator", w, 3 - w, body) for b, w in cases]
        )
        twice = [plain_chance(b, None, 0, w, body) ** 2 for b, w in cases]
        expected[f"{age}_heading"] = sum(twice) / len(brains)
    for kind in ("grass", "predator"):
        inputs = [INPUT_NAMES.index(f"{kind}_{way}") for way in WAYS]
        expected[f"value_{kind}"] = state["brains"][:, inputs, 0].mean()
        expected[f"flips_{kind}_value"] = flips[:, 0, inputs].mean()
        expected[f"flips_{kind}_action"] = flips[:, 1:3, inputs].mean()
    metrics = world.metrics()
    assert {name: metrics[name] for name in expected} == pytest.approx(expected, abs=1e-4)


def test_neutral_genes_change_at_the_mutation_rate():
    world = busy_world(mating_range=0)
    world.advance(3000)
    generations = world.export_state()["agent_generation"].mean()
    assert generations > 100
    expected = generations * 4 * world.parameters.mutation
    assert world.metrics()["flips_neutral"] == pytest.approx(expected, rel=0.15)


def test_the_inspector_shows_the_lesson_that_the_next_tick_applies_and_touches_nothing():
    world = busy_world()
    twin = Twin(world)
    for _ in range(20):
        world.advance(1)
        twin.tick()
    untouched = world.hash()
    answers = {agent.id: world.ask("agent", {"id": agent.id}) for agent in twin.agents}
    assert world.hash() == untouched
    assert {answer["mind"]["signal"] for answer in answers.values()} >= {-1, 1}
    brains = [np.array(agent.brain, np.float32).T for agent in twin.agents]
    twin.decide_all()
    for agent, before in zip(twin.agents, brains, strict=True):
        life, mind = answers[agent.id]["life"], answers[agent.id]["mind"]
        assert (life["x"], life["y"], life["energy"]) == (*agent.cell, agent.energy)
        assert mind["learned"].T.tolist() == agent.brain
        assert np.array_equal(mind["change"], mind["learned"] - before)
        assert mind["evaluation"] == agent.evaluation
        assert mind["chances"][agent.facing] > 0
        assert sum(mind["chances"]) == pytest.approx(1)
        seen = [KINDS[at % 6].removesuffix("s") for at in np.flatnonzero(agent.inputs[:24])]
        assert [one["kind"].removesuffix("s") for one in mind["sees"] if one] == seen


def test_looking_at_an_agent_costs_it_nothing():
    world = busy_world(learning_cost=5)
    world.advance(20)
    untouched = world.hash()
    world.ask("agent", world.ask("next_agent", {"towards": "younger"}))
    assert world.hash() == untouched


def test_a_followed_agent_is_unborn_then_alive_then_dead():
    world = new_world(
        grass_energy=0,
        remains_energy=0,
        predators=0,
        metabolism=20 / 3,
        stone_damage=0,
        agent_damage=0,
    )
    assert world.ask("agent", {"id": 100})["unborn"]
    assert world.ask("agent", {"id": 5})["life"]["parents"] == []
    world.advance(20)
    death = {"cause": "hunger", "tick": world.clock, "age": world.clock}
    assert world.ask("agent", {"id": 5})["death"] == death
    assert world.ask("nearest_agent", {"x": 1, "y": 1}) == {"id": None}
    assert world.ask("next_agent", {"towards": "older"}) == {"id": None}


def test_agents_are_found_by_place_by_age_and_by_family():
    world = busy_world()
    world.advance(30)
    header, rows = world.population()
    agents = [dict(zip(header, row, strict=True)) for row in rows]
    for older, agent in zip([agents[-1], *agents], agents, strict=False):
        assert world.ask("nearest_agent", {"x": agent["x"], "y": agent["y"]})["id"] == agent["id"]
        assert world.ask("nearest_agent", {"x": 0, "y": 0, "tag": agent["id"]})["id"] == agent["id"]
        assert (
            world.ask("next_agent", {"towards": "younger", "id": older["id"]})["id"] == agent["id"]
        )
        assert world.ask("next_agent", {"towards": "older", "id": agent["id"]})["id"] == older["id"]
    child = agents[-1]
    parents = [one["id"] for one in world.ask("agent", {"id": child["id"]})["life"]["parents"]]
    assert parents[0] == child["parent"]
    assert all(child["id"] in world.ask("agent", {"id": one})["children"] for one in parents)


def test_a_click_on_an_agent_that_has_died_since_finds_no_other_with_its_tag():
    world = new_world(founders=1000)
    life = world.ask("agent", {"id": 7})["life"]
    seen = {"x": life["x"], "y": life["y"], "tag": 7, "tick": 0}
    world.advance(1)
    assert world.ask("nearest_agent", seen) == {"id": 7}
    life = world.ask("agent", {"id": 7})["life"]
    world.act("erase_agents", {"path": path_of((life["x"], life["y"]))})
    assert world.ask("nearest_agent", seen) == {"id": None}


def erase_everyone(world):
    everywhere = [(x, y) for x in range(5, 100, 10) for y in range(5, 100, 10)]
    world.act("erase", {"thing": "agents", "points": everywhere, "radius": 8})


@pytest.mark.parametrize(
    ("disturb", "cause"),
    [
        (lambda world: change(world, predators=0, metabolism=5), "hunger"),
        (lambda world: change(world, poison=True, poison_damage=100), "poison"),
        (erase_everyone, "eraser"),
    ],
)
def test_an_ending_is_put_down_to_its_own_cause_and_not_to_the_long_past(disturb, cause):
    world = new_world()
    world.advance(3000)
    assert world.frame()["ending"] is None
    disturb(world)
    world.advance(3000)
    metrics, ending = world.metrics(), world.frame()["ending"]
    assert metrics["deaths_predator"] > metrics[f"deaths_{cause}"]
    assert (ending["cause"], ending["share"] > 0.5) == (cause, True)


def test_an_ending_leaves_out_an_earlier_extinction():
    world = new_world(predators=0, metabolism=10, grass_energy=0)
    erase_everyone(world)
    world.act("paint_agents", {"path": path_of((50, 50))})
    world.advance(50)
    assert world.frame()["ending"] == {"cause": "hunger", "share": 1, "lastCause": "hunger"}
