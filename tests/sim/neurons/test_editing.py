"""Weights and patterns set by hand, and the limits on a network."""

import numpy as np
import pytest

import forethought
from forethought.sim.errors import InputError
from tests.sim.neurons.twin import trained


def test_weights_set_by_hand_are_scored_at_once_and_replayed():
    run = forethought.run("neurons", steps=2, task="nand", activation="threshold", stop="never")
    assert run.act("set_weights", weights=[[0, 1], [1, 1], [2, 1.5]]).metrics["accuracy"] == 0
    final = run.advance(30).hash
    assert run.metrics["accuracy"] == 1
    assert run.seek(1).seek(32).hash == final


@pytest.mark.parametrize("weights", [[(0, 1), (3, 1)], [(-1, 1)], [(0, 101)], [(0, np.nan)], []])
def test_bad_weights_change_nothing(weights):
    model = trained(2)
    before = model.hash()
    with pytest.raises(InputError):
        model.act("set_weights", {"weights": weights})
    assert model.hash() == before


def test_own_patterns_replace_those_of_their_task_alone():
    own = "mammals~hen.110.0~cat.101.1~platypus.111.1.test"
    model = trained(1000, task="mammals", own_patterns=own)
    assert model.patterns.names.patterns == ["hen", "cat", "platypus"]
    assert (model.ticks_per_step, model.stopped) == (2, "target")
    assert trained(task="letter", own_patterns=own).metrics()["patterns"] == 9


def test_an_edit_in_mid_epoch_keeps_the_weights_and_moves_the_training_rows():
    model = trained(own_patterns="and~.00.0~.01.0~.11.1.test")
    model.advance(1)
    weights = model.training.weights.copy()
    model.retune(model.parameters.changed({"own_patterns": "and~.00.0.test~.01.0~.11.1"}))
    assert (model.training.weights == weights).all()
    assert {model.advance(1) or model.last_pattern for _ in range(5)} == {1, 2}
    before = model.hash()
    with pytest.raises(InputError, match="needs a restart"):
        model.retune(model.parameters.changed({"own_patterns": ""}))
    assert model.hash() == before


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"own_patterns": "and~x.012.1"}, "'x.012.1', which should be NAME.INPUTS.TARGETS"),
        ({"own_patterns": "and~.01.1.test"}, "must be for training"),
        ({"own_patterns": "and" + "~.01.1" * 41}, "at most 40"),
        ({"task": "shapes", "own_patterns": "shapes~.01.1"}, "begins with 'shapes', which should"),
        ({"task": "table"}, "needs a table"),
        ({"patterns": b"x,y\n1,2\n2,5\n3,1\n", "product": True}, "at least two inputs"),
        (
            {"task": "shapes", "hidden": 64, "layers": 3, "trainer": "evolution"},
            "11,650 weights; in a population of 50 the limit is 10,000",
        ),
    ],
)
def test_what_cannot_be_built_is_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        trained(**settings)


@pytest.mark.parametrize("name", ["weights", "genomes"])
def test_a_saved_weight_too_large_to_draw_is_refused(name):
    model = trained(trainer="evolution")
    state = model.export_state()
    state[name].flat[0] = 1e308
    with pytest.raises(InputError, match=f"'{name}' is outside"):
        model.restore_state(state)


def test_the_saved_state_stays_small():
    model = trained(task="ridge", hidden=40, stop="never")
    model.advance(200_000)
    assert sum(array.nbytes for array in model.export_state().values()) < 32_000


def test_each_task_keeps_its_own_patterns():
    own = "mammals~hen.110.0~cat.101.1~~or~.00.0~.01.1~.11.1"
    counts = [
        trained(task=t, own_patterns=own).metrics()["patterns"] for t in ("mammals", "or", "a")
    ]
    assert counts == [2, 3, 4]


@pytest.mark.parametrize("weights", [(0.1, 0.2, 0.3), (1, 2, 3), (0.7, 0.1, 0.8), (1.1, 2.2, 3.3)])
def test_decimals_that_cancel_on_paper_do_not_fire_a_unit(weights, tmp_path):
    run = forethought.run("neurons", steps=0, task="false", activation="threshold", stop="never")
    run.act("set_weights", weights=list(enumerate(weights)), decimal=True)
    assert run.metrics["accuracy"] == 1
    run.change(learning_rate=0.1).save(tmp_path / "run")
    later = forethought.load(tmp_path / "run").advance(3)
    assert [row["weight"] for row in later.weights] == list(weights)
