"""Edits, questions and restored states."""

import math

import numpy as np
import pytest

from forethought.sim.crypsis.chronicle import BINS, ROWS
from forethought.sim.crypsis.parameters import CrypsisParameters
from forethought.sim.errors import InputError
from forethought.sim.model import restored
from tests.sim.crypsis.habitats import change, live, new_crypsis


def restore(model, state):
    return restored(type(model), model.parameters, model.seed, {}, model.clock, state)


def test_a_stroke_paints_the_cells_near_its_path():
    model = new_crypsis(grounds=1)
    model.act("paint", {"kind": "sand", "radius": 3, "path": [[0, 10], [40, 10], [40, 59]]})
    path = [(x, 10) for x in range(41)] + [(40, y) for y in range(10, 60)]
    for (y, x), kind in np.ndenumerate(model.habitat.ground):
        assert kind == (4 if min(math.dist((x, y), at) for at in path) <= 3 else 2)
    painted = np.count_nonzero(model.habitat.ground == 4)
    assert model.ask("colours", {})["cells"].tolist() == [[0, 0, 7200 - painted, 0, painted]]


@pytest.mark.parametrize(
    ("action", "arguments", "cause"),
    [
        ("paint", {"kind": "lava", "path": [[1, 1]]}, "'kind'"),
        ("paint", {"kind": "sand", "path": []}, "'path'"),
        ("paint", {"kind": "sand", "path": [[120, 0]]}, "less than 120"),
        ("paint", {"kind": "sand", "path": [[0, 0]] * 101}, "at most 100"),
        ("catch", {"creature": -1}, "'creature'"),
        ("catch", {"creature": 100}, "no creature 100"),
        ("catch", {"creature": 7}, "already been taken"),
        ("catch", {"creature": 8, "generation": 0}, "Too late"),
    ],
)
def test_a_bad_edit_is_named_and_changes_nothing(action, arguments, cause):
    model = new_crypsis(1, 1)
    model.act("catch", {"creature": 7, "generation": 1})
    before = model.hash()
    with pytest.raises(InputError, match=cause):
        model.act(action, arguments)
    assert model.hash() == before


def test_questions_and_the_trial_change_nothing():
    asked, alone = new_crypsis(shuffle_trial=True), new_crypsis()
    for _ in range(4):
        asked.metrics(), asked.ask("trial", {}), asked.ask("colours", {"latest": True})
        asked.ask("creature", {"creature": 99}), asked.ask("family", {"creature": 99})
        asked.advance(130)
    alone.advance(asked.clock)
    assert asked.hash() == alone.hash()


def test_founders_have_no_fitness_yet():
    assert math.isnan(new_crypsis().metrics()["fitness"])
    assert new_crypsis().ask("family", {"creature": 0})["parent"] is None


def test_the_family_shows_who_gave_each_gene():
    model = new_crypsis(1, 1, crossover=0.5, mutation_rate=0, colour_mutation_rate=0)
    change(model, selection="survival")
    families = [model.ask("family", {"creature": child}) for child in range(100)]
    assert 35 < sum(family["mate"] is not None for family in families) < 65
    for family in families:
        givers = [family["mate" if mark else "parent"] for mark in family["fromMate"].ravel()]
        assert family["child"]["colour"] == givers[-1]["colour"]
        for unit, weights in enumerate(family["child"]["weights"]):
            np.testing.assert_array_equal(weights, givers[unit]["weights"][unit])
        assert {giver["number"] for giver in givers} <= set(family["ranking"][:35])
        assert not family["bySurvival"]


def test_shuffling_keeps_each_creatures_numbers_and_colour():
    model = new_crypsis(1, 3)
    colour, weights = (genes.copy() for genes in model.genomes)
    model.act("shuffle_weights", {})
    before, after = weights.reshape(100, -1), model.genomes.weights.reshape(100, -1)
    np.testing.assert_array_equal(np.sort(before), np.sort(after))
    np.testing.assert_array_equal(colour, model.genomes.colour)
    assert (before != after).mean() > 0.9
    assert model.ask("family", {"creature": 0})["shuffled"]
    copy = restore(model, model.export_state())
    assert live(copy, 1).hash() == live(model, 1).hash()
    assert not model.ask("family", {"creature": 0})["shuffled"]


def test_the_chronicle_thins_out_but_stays_true():
    model, truth = new_crypsis(life=10, population=10, colour_mutation_rate=1), []
    for generation in range(4 * ROWS + 10):
        truth.append(np.histogram(model.genomes.colour, BINS, (0, 1))[0])
        for latest in (False, True):
            answer = model.ask("colours", {"latest": latest})
            kept = answer["generations"]
            assert min(generation + 1, ROWS // 2) <= len(kept) <= ROWS
            assert (kept[-1] == generation) if latest else (kept[0] == 0)
            assert np.array_equal(answer["creatures"], [truth[each] for each in kept])
        live(model, 1)


def test_the_table_has_each_creatures_genome():
    model = new_crypsis(1, 1, hidden=2)
    header, rows = model.population()
    last = dict(zip(header, rows[-1], strict=True))
    assert (last["creature"], last["parent"], last["mate"]) == (99, model.pedigree.parent[99], None)
    assert last["colour"] == model.genomes.colour[99]
    assert last["unit2_bias"] == model.genomes.weights[99, 1, 11]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("body_x", 120),
        ("body_y", -1),
        ("body_heading_x", math.nan),
        ("ground", 5),
        ("genome_colour", 1.5),
        ("pedigree_parent", 100),
        ("pedigree_ranking", -1),
        ("food_wait", -1),
    ],
)
def test_a_state_that_no_run_could_reach_is_refused(name, value):
    model = new_crypsis()
    state = model.export_state()
    state[name].flat[-1] = value
    with pytest.raises(InputError, match=name):
        restore(model, state)


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_extreme_parameters_gives_a_state_that_restores(seed):
    choose = np.random.default_rng(seed).choice
    extremes = {
        name: choose(declared.get("enum") or [declared["minimum"], declared["maximum"]]).item()
        for name, declared in CrypsisParameters.declarations().items()
        if declared["type"] != "boolean"
    }
    model = new_crypsis(seed, 8, shuffle_trial=True, **extremes)
    model.advance(model.ticks_per_step - 1)
    assert restore(model, model.export_state()).hash() == model.hash()
    assert all(math.isfinite(v) for name, v in model.metrics().items() if name != "hidden_at")
