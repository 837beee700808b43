import math
import tracemalloc

import numpy as np
import pytest
from scipy import stats

from benchmarks.crypsis import NumpyCrypsis
from forethought.sim.crypsis.ground import COLOURS, cover
from tests.sim.crypsis.habitats import change, live, new_crypsis

SEEDS = range(1, 11)


def test_creatures_hide_and_keep_to_their_ground():
    ends = [new_crypsis(seed, 100, shuffle_trial=True).metrics() for seed in SEEDS]
    assert sum(end["contrast_fall"] >= 0.7 for end in ends) >= 9
    assert sum(end["trial_evolved"] > end["trial_shuffled"] for end in ends) >= 9


def test_without_a_predator_only_foraging_evolves():
    models = [new_crypsis(seed, 1, predation=0) for seed in SEEDS]
    first = [model.metrics()["fitness"] for model in models]
    ends = [live(model, 50).metrics() for model in models]
    assert abs(np.mean([end["contrast_fall"] for end in ends])) < 0.15
    assert all(end["survival"] == 1 and math.isnan(end["hidden_at"]) for end in ends)
    assert all(end["fitness"] > 2 * before for end, before in zip(ends, first, strict=True))


def test_hidden_at_is_the_first_generation_past_the_bar():
    model = new_crypsis()
    while model.metrics()["contrast_fall"] < 0.7:
        assert math.isnan(model.metrics()["hidden_at"])
        live(model, 1)
    first = model.step
    model.act("flood", {"kind": "clay"})
    assert live(model, 20).metrics()["hidden_at"] == first


@pytest.mark.parametrize("contrast", [0, 0.1, 0.2, 0.4])
def test_the_predator_takes_the_stated_share(contrast):
    survivors = 0
    for seed in SEEDS:
        model = new_crypsis(seed, grounds=1, population=400, predation=0.2)
        model.genomes.colour[:] = 0.5 + contrast
        model.advance(90)
        survivors += int(model.bodies.alive.sum())
    chance = math.prod(1 - 0.2 * min(age / 60, 1) * contrast**2 for age in range(1, 91))
    assert stats.binomtest(survivors, 4000, chance).pvalue > 0.001


def test_nothing_is_learned_and_a_creature_cannot_sense_its_colour():
    model, recoloured = (new_crypsis(predation=0) for _ in range(2))
    recoloured.genomes.colour[:] = 1 - recoloured.genomes.colour
    before = model.genomes.weights.copy()
    for each in (model, recoloured):
        each.advance(each.ticks_per_step - 1)
    np.testing.assert_array_equal(model.genomes.weights, before)
    np.testing.assert_array_equal(model.frame()["places"], recoloured.frame()["places"])


def test_mutation_alone_favours_no_colour():
    settings = {"colour_mutation_rate": 1, "colour_mutation_size": 0.5, "population": 400}
    model = new_crypsis(1, 10, predation=0, parents=1, life=10, **settings)
    assert stats.kstest(model.genomes.colour, "uniform").pvalue > 0.001


@pytest.mark.parametrize(("kind", "colour"), [("slate", 0.1), ("clay", 0.7)])
def test_the_population_follows_a_repainted_ground(kind, colour):
    model = new_crypsis(1, 30, grounds=1)
    assert model.metrics()["colour"] == pytest.approx(0.5, abs=0.05)
    model.act("flood", {"kind": kind})
    assert live(model, 50).metrics()["colour"] == pytest.approx(colour, abs=0.05)


@pytest.mark.parametrize("takes", ["darkest", "lightest"])
def test_a_visitors_catches_do_the_selecting(takes):
    model = new_crypsis(population=30)
    change(model, predation=0, selection="survival")
    for _ in range(6):
        order = np.argsort(model.genomes.colour).tolist()
        caught = order[:10] if takes == "darkest" else order[-10:]
        for creature in caught:
            model.act("catch", {"creature": creature})
        live(model, 1)
        assert not set(caught) & set(model.pedigree.parent.tolist())
    assert model.metrics()["colour"] == pytest.approx(1 if takes == "darkest" else 0, abs=0.2)


def test_the_trial_tells_nothing_apart_where_there_is_nothing_to_tell():
    """Founders' weights are random already, and on one kind of ground there is nowhere to stray."""
    trials = [new_crypsis(seed).ask("trial", {}) for seed in SEEDS]
    assert abs(np.mean([trial["evolved"] - trial["shuffled"] for trial in trials])) < 0.03
    plain = new_crypsis(1, 20, grounds=1)
    matching = np.mean(abs(plain.genomes.colour - COLOURS[2]) <= 0.1)
    trial = plain.ask("trial", {})
    assert trial["evolved"] == trial["shuffled"] == pytest.approx(matching)


@pytest.mark.parametrize("grounds", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("patch_size", [6, 22, 60])
def test_the_kinds_of_ground_have_equal_shares(grounds, patch_size):
    for seed in (1, 2, 3):
        ground = new_crypsis(seed, grounds=grounds, patch_size=patch_size).habitat.ground
        shares = cover(ground) / ground.size
        assert shares[shares > 0] == pytest.approx([1 / grounds] * grounds, abs=0.03)


def test_the_benchmarks_peer_lives_the_same_life():
    model = new_crypsis(1, 30, population=400)
    theirs = NumpyCrypsis(model).generation()
    ours = live(model, 1).metrics()
    assert theirs == pytest.approx({name: ours[name] for name in theirs}, rel=0.1)


@pytest.mark.parametrize(("population", "hidden"), [(2, 1), (400, 1), (400, 8)])
def test_the_memory_that_is_asked_for_is_enough(population, hidden):
    settings = {"population": population, "hidden": hidden, "patch_size": 6, "shuffle_trial": True}
    model = new_crypsis(**settings)
    model.warm_up()
    tracemalloc.start()
    new_crypsis(**settings).warm_up()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < model.bytes_needed(model.parameters, {}) < 2 * peak + 1_500_000
