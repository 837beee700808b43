"""Edits, rewind, forks and history, on the toy model."""

import numpy as np
import pytest

import forethought
from forethought.formats import csv_export
from forethought.formats.links import recipe_from_replay, replay_text
from forethought.runs import checkpoints, history
from forethought.runs.experiment import Experiment
from forethought.runs.recipe import recipe_from_settings
from forethought.runs.registry import find_model
from forethought.sim.errors import InputError

pytestmark = pytest.mark.usefixtures("toy_model", "eager_checkpoints")


def start(**settings):
    return Experiment.start(recipe_from_settings(find_model("toy"), settings))


def hashes(experiment):
    return [run.model.hash() for run in experiment.runs]


def play(experiment, moves):
    for move, amount in moves:
        if move == "advance":
            experiment.reach(experiment.clock + amount)
        elif move == "seek":
            experiment.jump_towards(amount)
            experiment.arrive()
        else:
            experiment.edit({"changes": {move: amount}})
            experiment.arrive()


def test_rewind_reaches_every_earlier_step_and_keeps_the_future():
    simulation = forethought.run("toy", steps=0)
    seen = []
    for step in range(120):
        if step == 40:
            simulation.change(stride=4)
        if step == 70:
            simulation.act("send_home", walker=1)
        seen.append((simulation.hash, simulation.parameters))
        simulation.advance(1)
    for step in np.random.default_rng(1).permutation(120):
        simulation.seek(step)
        assert (simulation.hash, simulation.parameters) == seen[step]


def test_an_edit_in_the_past_forks():
    forked = forethought.run("toy", steps=50).change(stride=9).advance(50)
    forked.seek(20).change(stride=2).advance(80)
    direct = forethought.run("toy", steps=20).change(stride=2).advance(80)
    assert forked.hash == direct.hash
    np.testing.assert_equal(forked.history, direct.history)


def test_a_stopped_run_freezes_and_catches_up_when_revived():
    experiment = start(wall="10,1000")
    experiment.reach(300)
    assert [run.model.stopped for run in experiment.runs] == ["wall", None]
    assert experiment.runs[0].model.clock < experiment.clock == 300
    experiment.edit({"changes": {"wall": 1000}}, only=0)
    experiment.reach(300)
    assert len(set(hashes(experiment))) == 1


def test_a_fork_before_an_edit_undoes_it_in_a_stopped_run_too():
    experiment = start(wall="8,1000")
    play(experiment, [("advance", 200), ("stride", 5), ("seek", 150), ("wall", 900)])
    assert [run.model.parameters.stride for run in experiment.runs] == [1, 1]


def test_side_by_side_columns_are_told_apart():
    experiment = Experiment.start(recipe_from_settings(find_model("world"), {"predators": "1,5"}))
    header = (
        csv_export.experiment_csv(experiment, csv_export.history_table).split("\n")[0].split(",")
    )
    assert header[:3] == ["run", "set_predators", "step"]
    assert len(set(header)) == len(header)


def test_an_edit_that_one_run_refuses_changes_none_and_keeps_the_future():
    experiment = start(start="5,0")
    experiment.reach(30)
    experiment.jump_towards(0)
    before = hashes(experiment)
    with pytest.raises(InputError, match="not out walking"):
        experiment.edit({"action": "send_home", "arguments": {"walker": 0}})
    assert (hashes(experiment), experiment.horizon) == (before, 30)


def test_a_long_run_keeps_bounded_history_and_checkpoints():
    simulation = forethought.run("toy", steps=50_001)
    steps = simulation.history["step"]
    assert history.CAPACITY / 2 <= len(steps) <= history.CAPACITY + 1
    assert (steps[0], steps[-1]) == (0, 50_001)
    assert len(set(np.diff(steps[:-1]))) == 1
    kept = simulation.experiment.runs[0].checkpoints
    found = {clock: kept.latest_by(clock).clock for clock in range(0, 150_000, 100)}
    assert len(set(found.values())) <= checkpoints.MOST
    assert max(clock - checkpoint for clock, checkpoint in found.items()) < 150_000 / 40


def test_stepping_back_through_a_long_run_replays_little(monkeypatch, toy_model):
    simulation = forethought.run("toy", steps=50_000)
    replayed, advance = [], toy_model.advance
    monkeypatch.setattr(toy_model, "advance", lambda m, n: (replayed.append(n), advance(m, n)))
    for step in range(40_000, 39_800, -1):
        simulation.seek(step)
    assert sum(replayed) < 200 * 30
    assert simulation.hash == forethought.run("toy", steps=39_801).hash


def test_checkpoints_wait_for_work_that_outweighs_them(monkeypatch, toy_model):
    monkeypatch.setattr(checkpoints, "LEAST_WORK_SECONDS", 1)
    kept = checkpoints.Checkpoints(
        checkpoints.Checkpoint.of(forethought.run("toy", steps=0).model, 0)
    )
    kept.note_work(ticks=10, seconds=0.1)
    assert [kept.is_due(clock) for clock in (99, 101)] == [False, True]


def test_checkpoints_stay_within_their_bytes(monkeypatch):
    monkeypatch.setattr(checkpoints, "BUDGET_BYTES", 300)
    simulation = forethought.run("toy", steps=2000)
    assert simulation.experiment.runs[0].checkpoints.nbytes <= 300
    assert simulation.seek(777).hash == forethought.run("toy", steps=777).hash


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seed": "-1"}, "'seed' should be at least 0"),
        ({"stride": "1,2,3,4,5,6"}, "'stride' lists more than 5"),
        ({"stride": "1,2,3", "start": "1,2"}, "'start' needs one value"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        start(**settings)


def test_a_default_comparison_gives_way_to_the_address():
    def lobectomies(**settings):
        recipe = recipe_from_settings(find_model("rooms"), settings)
        return [run.parameters["lobectomy"] for run in recipe.runs]

    assert lobectomies(seed="3") == [False, True]
    assert lobectomies(Lobectomy="TRUE") == [True]
    assert lobectomies(stop="never,source,target") == [False] * 3


def test_a_link_is_refused_past_its_limits_and_when_damaged():
    experiment = start()
    text = replay_text(experiment, max_seconds=60)
    for damaged in (text[:-5], "é", text[3:], ""):
        with pytest.raises(InputError, match="damaged"):
            recipe_from_replay(damaged)
    for wall in np.random.default_rng(1).integers(10**6, 10**9, 1200).tolist():
        experiment.reach(experiment.clock + 1)
        experiment.edit({"changes": {"wall": wall}})
    with pytest.raises(InputError, match="edits does not fit"):
        replay_text(experiment, max_seconds=60)
    with pytest.raises(InputError, match="to replay"):
        replay_text(experiment, max_seconds=0)


def test_text_in_a_table_cannot_become_a_formula():
    table = forethought.sim.model.Table(["a", "b", "c", "d"], [["=1+1", -2.0, np.nan, True]])
    assert csv_export.experiment_csv(start(), lambda run: table) == "a,b,c,d\n'=1+1,-2,,true\n"
