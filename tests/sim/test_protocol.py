"""What every registered model promises."""

import json
import os
import subprocess

import numpy as np
import pytest

from forethought.formats.packing import pack
from forethought.runs.registry import MODELS, find_model
from forethought.sim.errors import InputError
from forethought.sim.model import restored
from tests.serving import COMMAND

pytestmark = pytest.mark.parametrize("name", list(MODELS))


def build(name, seed=5):
    kind = find_model(name)
    return kind(kind.parameter_type(), seed, {})


def some_ticks(model):
    return {"world": 1000, "rooms": 60}.get(model.name, 10) * model.ticks_per_step


def restore(model, state):
    return restored(type(model), model.parameters, model.seed, {}, model.clock, state)


def test_slicing_and_looking_leave_the_hash_alone(name):
    whole, sliced = build(name), build(name)
    whole.advance(some_ticks(whole))
    for tick in range(whole.clock):
        sliced.advance(1)
        if tick % 37 == 0:
            sliced.metrics(), sliced.frame(), sliced.export_state()
    sliced.population()
    assert whole.clock == some_ticks(whole)
    assert sliced.hash() == whole.hash()


def test_seeds_differ(name):
    assert build(name, 1).hash() != build(name, 2).hash()


def test_a_restored_model_goes_on_like_the_original(name):
    original = build(name)
    original.advance(some_ticks(original) + 1)
    copy = restore(original, original.export_state())
    np.testing.assert_equal(copy.metrics(), original.metrics())
    assert pack(copy.frame()) == pack(original.frame())
    for model in (original, copy):
        model.advance(some_ticks(model))
    assert copy.hash() == original.hash()


def test_each_array_of_the_state_is_checked(name):
    model = build(name)
    model.advance(7)
    state = model.export_state()
    for key, array in state.items():
        without = {other: value for other, value in state.items() if other != key}
        for broken in (without, state | {key: array[None]}, state | {key: array.astype("c8")}):
            with pytest.raises(InputError, match="inconsistent"):
                restore(model, broken)


def test_metrics_are_the_declared_ones(name):
    assert list(build(name).metrics()) == list(find_model(name).metric_help)


def test_every_number_has_a_range_that_holds_its_default(name):
    for declared in find_model(name).parameter_type.declarations().values():
        if declared["type"] in ("integer", "number"):
            assert declared["minimum"] <= declared["default"] <= declared["maximum"]


def test_the_command_line_on_a_generic_cpu_gives_the_same_hash(name):
    model = build(name)
    model.advance(some_ticks(model))
    arguments = ["run", name, "--seed", "5", "--steps", str(model.step), "--json"]
    generic = os.environ | {"NUMBA_CPU_NAME": "generic"}
    printed = subprocess.check_output([*COMMAND, *arguments], env=generic)
    assert json.loads(printed)["hash"] == model.hash()
