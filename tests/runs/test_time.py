"""What a run shows at a step never depends on how one got there."""

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import forethought
from forethought.formats import save_file
from forethought.formats.links import recipe_from_replay, replay_text
from forethought.runs.experiment import Experiment
from forethought.runs.recipe import Edit, recipe_from_settings
from forethought.runs.registry import find_model
from forethought.sim.errors import InputError

pytestmark = pytest.mark.usefixtures("toy_model", "eager_checkpoints")


def changes(**values):
    return [{"changes": {name: value}} for name, each in values.items() for value in each]


def act(action, **arguments):
    return {"action": action, "arguments": arguments}


def paint(thing, radius):
    return act("paint", thing=thing, points=[[10, 10]], radius=radius)


# For each model: runs that stop at different times, and edits, the last of which revives the first.
CASES = {
    "toy": (
        {"wall": "8,30,1000"},
        [act("send_home", walker=0), *changes(stride=[1, 5], wall=[8, 40, 1000])],
    ),
    "world": (
        {"size": "20", "founders": "1,12", "metabolism": "5,0.1"},
        [*changes(metabolism=[0.1, 5]), paint("grass", 2), paint("agents", 1)],
    ),
    "neurons": (
        {"task": "and", "stop": "target,never", "target_error": "0.2", "learning_rate": "2"},
        changes(learning_rate=[0.5, 2], stop=["target", "never"]),
    ),
}


def start(model, **query):
    return Experiment.start(recipe_from_settings(find_model(model), query))


def straight_replay(model, seed, run, clock):
    """One run alone, tick by tick, with no checkpoints: its model, and its metrics by step."""
    kind, edits = find_model(model), list(run.edits)
    model = kind(kind.parameter_type.parse(run.parameters), seed, {})
    history = {0: model.metrics()}
    while True:
        while edits and edits[0].clock <= (clock if model.stopped else model.clock):
            edits.pop(0).apply(model)
        if model.stopped or model.clock >= clock:
            return model, history
        model.advance(1)
        history.setdefault(model.step, model.metrics())


def shown(models):
    return [(model.clock, model.hash(), model.parameters, model.stopped) for model in models]


def moment_of(experiment):
    return shown(run.model for run in experiment.runs)


@pytest.mark.parametrize("model", CASES)
def test_any_mix_of_edits_stops_seeks_and_saves_equals_a_straight_replay(model):
    query, edits = CASES[model]
    happened = set()

    class Visitor(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.experiment = start(model, **query)
            self.experiment.reach(60)

        @rule(ticks=st.sampled_from([1, 7, 40, 90]))
        def play(self, ticks):
            self.experiment.reach(self.experiment.clock + ticks)

        @rule(share=st.floats(0, 1), saved_on_the_way=st.booleans())
        def seek(self, share, saved_on_the_way):
            self.experiment.jump_towards(int(share * self.experiment.horizon))
            if saved_on_the_way:
                self.save_and_open()
            self.experiment.arrive()

        @rule(content=st.sampled_from(edits), only=st.sampled_from([None, 0, 1]))
        def edit(self, content, only):
            runs, before = self.experiment.runs, moment_of(self.experiment)
            behind = [run for run in runs if run.model.clock < self.experiment.clock]
            try:
                self.experiment.edit(content, only)
            except InputError:
                assert moment_of(self.experiment) == before
            happened.update("revival" for run in behind if not run.model.stopped)
            self.experiment.arrive()

        @rule()
        def save_and_open(self):
            self.experiment = save_file.from_bytes(save_file.to_bytes(self.experiment)).experiment
            self.experiment.arrive()

        @rule()
        def follow_the_link(self):
            recipe = recipe_from_replay(replay_text(self.experiment, max_seconds=600))
            replayed = recipe.start()
            replayed.reach(recipe.clock)
            assert moment_of(replayed) == moment_of(self.experiment)

        @invariant()
        def equals_a_straight_replay(self):
            recipe = self.experiment.recipe
            for run, its_recipe in zip(self.experiment.runs, recipe.runs, strict=True):
                alone, history = straight_replay(model, recipe.seed, its_recipe, recipe.clock)
                assert shown([run.model]) == shown([alone])
                # A run that goes on is never waiting for an edit that revives it.
                future = straight_replay(model, recipe.seed, its_recipe, self.experiment.horizon)
                assert alone.clock in (recipe.clock, future[0].clock)
                for step, *metrics in run.history.rows[run.history.rows[:, 0] <= alone.step]:
                    np.testing.assert_equal(metrics, list(history[step].values()))

    # Whatever is drawn at random, one path has a revival and a rewind to before its edit.
    visitor = Visitor()
    visitor.edit(edits[-1], 0)
    visitor.seek(0.7, saved_on_the_way=True)
    visitor.equals_a_straight_replay()
    assert "revival" in happened
    examples = 80 if model == "toy" else 15
    run_state_machine_as_test(
        Visitor, settings=settings(max_examples=examples, stateful_step_count=25)
    )


@pytest.mark.parametrize("as_format_1", [False, True])
def test_a_revived_run_holds_every_step_since_its_stop(as_format_1):
    experiment = start("toy", wall="10,1000")
    experiment.reach(300)
    experiment.edit({"changes": {"wall": 1000}}, only=0)
    experiment.reach(400)
    if as_format_1:
        experiment.runs[0].edits = [Edit(clock=300, changes={"wall": 1000})]
        experiment = save_file.from_bytes(save_file.to_bytes(experiment)).experiment
    experiment.jump_towards(150)
    experiment.arrive()
    assert experiment.model.hash() == forethought.run("toy", steps=50).hash


def test_an_action_for_all_leaves_a_run_that_stopped_earlier_alone():
    experiment = start("toy", wall="10,1000")
    experiment.reach(300)
    before = moment_of(experiment)[0]
    leader = int(np.argmax(experiment.model.places))
    assert experiment.edit(act("send_home", walker=leader)) == experiment.runs[1:]
    assert moment_of(experiment)[0] == before


def test_an_edit_that_changes_nothing_is_not_kept_and_forgets_nothing():
    simulation = forethought.run("toy", steps=50).change(stride=2).advance(50).seek(20)
    simulation.change(stride=1)
    assert [edit.changes for edit in simulation.experiment.runs[0].edits] == [{"stride": 2}]
    assert simulation.experiment.horizon == 300
