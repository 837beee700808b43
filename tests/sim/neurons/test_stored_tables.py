"""What the first release stored of tables and edited patterns. Never regenerate these samples."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import forethought
from forethought.formats.links import recipe_from_replay
from forethought.sim.errors import InputError

FOLDER = Path(__file__).parents[2] / "fixtures/tables-1"
RECORDED = json.loads((FOLDER / "recorded.json").read_text())


@pytest.mark.parametrize("name", RECORDED["saves"])
def test_a_save_file_replays_and_predicts(name):
    run = forethought.load(FOLDER / f"{name}.forethought")
    assert run.hash == RECORDED["saves"][name]["20"]
    for step, expected in RECORDED["saves"][name].items():
        assert run.seek(int(step)).hash == expected
    assert len(run.predict()["row"]) == 60
    assert run.scores[0]["measure"] == {"classes": "accuracy", "amount": "rms_error"}[name]


@pytest.mark.parametrize("name", RECORDED["links"])
def test_a_link_replays(name):
    text, expected = RECORDED["links"][name]
    replay = recipe_from_replay(text)
    experiment = replay.start()
    experiment.reach(replay.clock)
    assert experiment.model.hash() == expected


@pytest.mark.parametrize("name", RECORDED["studies"])
def test_a_study_resumes_with_the_command_that_began_it(name, tmp_path):
    recorded, path = RECORDED["studies"][name], tmp_path / "study.sqlite"
    shutil.copy(FOLDER / f"{name}.sqlite", path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM runs WHERE number = 1")
    plan = {"out": tmp_path, "patterns": FOLDER / "pets.csv", "seeds": "1-2", "steps": 10}
    with pytest.raises(InputError, match="different study"):
        forethought.study("neurons", reading={"target": "size"}, workers=1, **plan)
    forethought.study("neurons", reading=recorded["reading"], workers=1, **plan)
    results = (tmp_path / "results.csv").read_text()
    assert all(expected in results for expected in recorded["hashes"])


def test_a_table_saved_with_its_layout_answers_new_rows():
    run = forethought.load(FOLDER / "layout.forethought")
    answers = run.predict(FOLDER / "pets.csv")["predicted kind"]
    assert answers == run.predict()["predicted kind"]
    assert set(answers) == {"cat", "dog"}
