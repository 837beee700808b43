"""What a release stored must open in every later one. The samples are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

import forethought
from forethought.formats import save_file
from forethought.formats.links import recipe_from_replay
from forethought.runs.registry import MODELS, admit
from forethought.studies.store import Store

FIXTURES = Path(__file__).parent / "fixtures"
each_save = pytest.mark.parametrize(
    "path",
    sorted(FIXTURES.glob("format-*/*.forethought")),
    ids=lambda p: f"{p.parent.name}-{p.stem}",
)


def recorded(path):
    return json.loads((path.parent / "recorded.json").read_text())[path.stem]


@each_save
def test_a_save_file_opens_whole_and_goes_on(path):
    simulation, then = forethought.load(path), recorded(path)
    assert (simulation.step, simulation.hash) == (then["step"], then["hash"])
    assert simulation.history["step"].tolist() == list(range(then["step"] + 1))
    assert simulation.history[then["metric"]][1] == then["first_value"]
    assert len(simulation.experiment.runs[0].edits) == 1
    assert simulation.advance(1).step == then["step"] + 1


@pytest.mark.parametrize("model", list(MODELS))
def test_each_model_keeps_the_trajectory_recorded_for_its_revision(model):
    """Whoever raises a revision adds a link of the new one, in a new `format-` folder."""
    records = [json.loads(path.read_text()) for path in FIXTURES.glob("format-*/recorded.json")]
    checked = 0
    for then in (record[model] for record in records if model in record):
        replay = recipe_from_replay(then["link"])
        experiment = replay.start()
        experiment.reach(replay.clock)
        if replay.revision == experiment.model.revision:
            assert experiment.model.hash() == then["hash"]
            checked += 1
    assert checked


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("format-*/study.sqlite")))
def test_a_study_keeps_its_runs(path, tmp_path):
    shutil.copy(path, tmp_path)
    with Store(tmp_path) as store:
        assert [run.hash for run in store.first_runs(10)] == recorded(path)


@pytest.mark.parametrize("name", ["world", "coins"])
def test_a_save_and_a_link_of_format_2_keep_their_view_and_their_own_model(name, monkeypatch):
    path = FIXTURES / f"saves-2/{name}.forethought"
    monkeypatch.setitem(MODELS, "coins", None)
    admit(path.with_name("coins.py"))
    opened, then = save_file.read_file(path), recorded(path)
    assert (opened.experiment.model.hash(), opened.notice) == (then["hash"], None)
    replay = recipe_from_replay(then["link"])
    assert opened.playback.view == replay.view == then["view"]
    replayed = replay.start()
    replayed.reach(replay.clock)
    assert replayed.model.hash() == then["hash"]
