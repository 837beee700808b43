"""Any run within the stated limits saves to a file that opens."""

import itertools

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import forethought
from forethought.formats import save_file
from forethought.runs.experiment import Experiment
from forethought.runs.recipe import (
    MAX_EDIT_CHARACTERS,
    MAX_EDITS,
    MAX_RUNS,
    MAX_SEED,
    Edit,
    Recipe,
    RunRecipe,
)
from forethought.runs.registry import MODELS, find_model
from forethought.sim.errors import InputError

pytestmark = pytest.mark.usefixtures("toy_model")


def assert_opens_whole(experiment):
    opened = save_file.from_bytes(save_file.to_bytes(experiment)).experiment
    assert opened.recipe == experiment.recipe
    for each in (experiment, opened):
        each.reach(each.clock + 2)
    assert [run.model.hash() for run in opened.runs] == [r.model.hash() for r in experiment.runs]


def extremes(declared):
    ends = [declared[end] for end in ("minimum", "maximum") if end in declared]
    choices = declared.get("enum") or ([False, True] if declared["type"] == "boolean" else ends)
    return st.sampled_from([declared["default"], *choices])


@pytest.mark.parametrize("model", list(MODELS))
@settings(max_examples=25)
@given(data=st.data())
def test_with_parameters_at_the_ends_of_their_ranges(model, data):
    declarations = find_model(model).parameter_type.declarations()
    values = {name: extremes(declared) for name, declared in declarations.items()}
    live = {name: each for name, each in values.items() if declarations[name]["live"]}
    first = data.draw(st.fixed_dictionaries({}, optional=values))
    later = data.draw(st.fixed_dictionaries({}, optional=live))
    try:
        simulation = forethought.run(model, seed=MAX_SEED, steps=2, **first).change(**later)
    except InputError:
        assume(False)
    assert_opens_whole(simulation.advance(2).experiment)


def five_runs(model, parameters, edits):
    runs = [RunRecipe(parameters=parameters, edits=edits)] * MAX_RUNS
    revision = find_model(model).revision
    experiment = Experiment.start(Recipe(model=model, revision=revision, seed=1, runs=runs))
    experiment.reach(1)
    return experiment


def test_with_five_of_the_largest_worlds():
    assert_opens_whole(five_runs("world", {"size": 400, "founders": 1000}, []))


def test_with_the_most_edits():
    edits = [Edit(clock=1, changes={"stride": 1 + n % 9}) for n in range(MAX_EDITS)]
    experiment = five_runs("toy", {}, edits)
    with pytest.raises(InputError, match="at most 10,000 edits"):
        experiment.edit({"changes": {"stride": 9}})
    assert_opens_whole(experiment)


def test_with_the_longest_edits():
    points = [[100 + x, 100 + y] for x, y in itertools.product(range(20), range(10))]
    stroke = {"action": "paint", "arguments": {"thing": "stones", "points": points}}
    edit = Edit(clock=10**6, **stroke)
    experiment = five_runs("world", {}, [edit] * (MAX_EDIT_CHARACTERS // edit.characters))
    assert_opens_whole(experiment)
    run = experiment.runs[0]
    run.edits_applied = len(run.edits)
    with pytest.raises(InputError, match="at most 4 MB of edits"):
        run.check_room_for(edit)
