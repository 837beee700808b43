"""Scheduled changes, data frames, and studies that grow."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import forethought as ft
from forethought.runs.experiment import Experiment
from forethought.studies.dispatch import dispatch
from forethought.studies.plan import plan_study
from forethought.studies.running import Results, run_study
from forethought.studies.store import Store
from tests.studies.inline import Inline
from tests.studies.test_study import grid

pytestmark = pytest.mark.usefixtures("toy_model")
FIXTURES = Path(__file__).parents[1] / "fixtures"


def runs_made(plan, folder):
    run_study(plan, folder, engine := Inline())
    return len(engine.ran)


@pytest.mark.parametrize("at", [{0: {"stride": 2}, 25: {"stride": 5}}, {21: {"wall": 90}}])
def test_a_scheduled_row_equals_a_run_and_its_replay(tmp_path, at):
    results = run_study(grid(at=at, seeds="1-3"), tmp_path, Inline())
    for row in results:
        single = ft.run("toy", steps=30, at=at, **{k: row[k] for k in ("seed", "stride", "wall")})
        assert (row["hash"], row["stopped"]) == (single.hash, single.stopped)
    with Store(tmp_path) as store:
        for run in store.first_runs(99):
            replay = Experiment.start(recipe := store.study.recipe(run.number, run.clock))
            replay.reach(recipe.clock)
            assert replay.model.hash() == run.hash
    assert 'class="change"' in results.report.read_text()


def test_a_run_that_stops_before_its_change_can_be_saved(tmp_path):
    run = ft.run("toy", steps=500, wall=5, at={400: {"stride": 2}})
    assert run.stopped
    run.save(tmp_path / "run")
    opened = ft.load(tmp_path / "run")
    assert (opened.hash, opened.parameters["stride"]) == (run.hash, 2)
    assert opened.seek(0).seek(500).parameters["stride"] == 2


def test_a_scheduled_change_is_a_change_at_that_step():
    by_hand = ft.run("world", steps=30).change(metabolism=2).advance(20)
    assert ft.run("world", steps=50, at={30: {"metabolism": 2}}).hash == by_hand.hash
    assert by_hand.hash != ft.run("world", steps=50).hash


@pytest.mark.parametrize(
    ("at", "message"),
    [
        ({31: {"stride": 2}}, "past the end"),
        ({3: {"start": 2}}, "needs a restart"),
        ({3: {"strid": 2}}, "did you mean 'stride'"),
        ({-1: {"stride": 2}}, "0 or more"),
        ({3: 2}, "should look like"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused_at_once(at, message):
    with pytest.raises(ft.InputError, match=message):
        grid(at=at)
    with pytest.raises(ft.InputError, match=message):
        ft.run("toy", steps=30, at=at)


def test_a_studys_frames_equal_its_files(tmp_path):
    results = run_study(grid(), tmp_path, Inline())
    for table in ("results", "history"):
        expected = pd.read_csv(tmp_path / f"{table}.csv")
        for frame in (results.to_pandas(table), results.to_polars(table)):
            assert list(frame.columns) == list(expected.columns)
            for name in ("stride", "wall", "seed", "step", "furthest"):
                assert frame[name].to_list() == expected[name].to_list()


def test_a_runs_frame_has_every_step_on_request():
    run = ft.run("neurons", steps=0)
    assert len(run.to_polars("weights")) == len(run.weights)
    run = ft.run("world", steps=2500, size=50, seed=2, at={7: {"metabolism": 0.5}})
    before, full = run.hash, run.to_pandas(every=1)
    assert len(run.to_polars()) == len(run.history["step"]) < 2000
    assert (full["step"].to_list(), run.hash) == (list(range(2501)), before)
    assert full["agent_steps"][1001] == run.seek(1001).metrics["agent_steps"]


def test_only_new_runs_are_made_and_none_is_lost(tmp_path):
    plans = [
        (grid(seeds="3-4", vary={"stride": [1, 3]}, settings={"wall": 20}), 4),
        (grid(seeds="3-4"), 4),
        (grid(seeds="1-4"), 8),
        (grid(seeds="2,9", vary={"wall": [60], "stride": [3, 2]}), 3),
        (grid(seeds="1-4"), 0),
    ]
    for number, (plan, new) in enumerate(plans):
        assert runs_made(plan, tmp_path / "grown") == new
        runs_made(plan, tmp_path / str(number))
        for name in ("results.csv", "history.csv"):
            afresh = (tmp_path / str(number) / name).read_text()
            assert (tmp_path / "grown" / name).read_text() == afresh
    assert "also keeps 3 runs" in (tmp_path / "grown/report.html").read_text()


def test_a_study_under_way_stores_nothing_under_anothers_plan(tmp_path):
    with Store(tmp_path, grid()) as store:
        runs_made(grid(seeds="5"), tmp_path)
        with pytest.raises(ft.InputError, match="Another command"):
            list(dispatch(store, Inline()))
    assert {row["seed"] for row in Results(tmp_path)} == {5}


def test_runs_are_copied_only_from_a_study_of_the_same_runs(tmp_path):
    runs_made(grid(seeds="2-3"), tmp_path / "old")
    for name, plan, count in [("more", grid(), 8), ("longer", grid(steps=31), 0)]:
        with Store(tmp_path / name, plan) as store, Store(tmp_path / "old") as old:
            store.copy_from(old)
            assert store.count() == count
    grown, afresh = (run_study(grid(), tmp_path / name, Inline()) for name in ("more", "new"))
    assert grown.csv.read_text() == afresh.csv.read_text()


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_study_grows(tmp_path, version):
    shutil.copy(FIXTURES / f"format-{version}/study.sqlite", tmp_path)
    with Store(tmp_path) as store:
        old, aside = store.study, store.count_set_aside()
    hashes = {row["hash"] for row in Results(tmp_path)}
    same = {"vary": old.vary, "steps": old.steps, "every": old.every, "at": old.at}
    plan = plan_study(old.model, settings=old.fixed, seeds=range(1, old.seeds[-1][1] + 3), **same)
    assert runs_made(plan, tmp_path) == plan.size - old.size - aside
    assert hashes < {row["hash"] for row in Results(tmp_path)}
