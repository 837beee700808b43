"""The champion that ships with ROOMS, and `forethought mind`."""

import json
import re

import pytest

import forethought
from forethought.formats import save_file
from forethought.runs.experiment import Experiment
from forethought.runs.recipe import recipe_from_settings
from forethought.sim.rooms.commands import mind
from forethought.sim.rooms.model import Rooms
from forethought.sim.rooms.reading.printing import shipped_champion
from scripts import champion


def test_the_champion_evolves_from_its_seed():
    stale = "run `python -m scripts.champion`"
    assert champion.evolve() == json.loads(champion.FILE.read_text()), stale


def printed(capsys):
    return " ".join(capsys.readouterr().out.split())


def pattern_of(trial):
    parts = ("question", "answer", "deed")
    lines = [thought[part] for thought in trial["thoughts"] for part in parts]
    return ".*".join(map(re.escape, [*lines, trial["ending"]]))


def test_the_terminal_prints_the_transcript_that_the_page_gets(capsys):
    agent = shipped_champion().model_dump()
    trial = forethought.run("rooms", steps=0).ask("trial", agent=agent, maze=30, start="intro")
    mind(None, 30, "Intro")
    text = printed(capsys)
    assert re.search(pattern_of(trial), text)
    assert text.count("(imagined)") == sum(each["imagined"] for each in trial["thoughts"]) > 0
    assert text.count("(unasked)") == sum(not each["question"] for each in trial["thoughts"]) > 0


def test_the_terminal_reads_a_saved_run_and_its_strategy(capsys, tmp_path):
    run = forethought.run("rooms", seed=4, steps=40, lobectomy=True)
    run.save(tmp_path / "run.forethought")
    mind(tmp_path / "run.forethought", None, "reward", strategy=True)
    text = printed(capsys)
    assert text.startswith("The best lobectomised agent: seed 4, generation 40,")
    assert re.search(pattern_of(run.ask("trial", start="reward")), text)
    tallies = [tuple(map(int, pair)) for pair in re.findall(r"\((\d+)/(\d+)\)", text)]
    assert [*map(sum, zip(*tallies, strict=True))] == [run.ask("strategy")["tree"]["best"], 144]


def test_the_terminal_tells_runs_side_by_side_apart(capsys, tmp_path):
    settings = {"population": "2,3", "lobectomy": "false"}
    experiment = Experiment.start(recipe_from_settings(Rooms, settings))
    (tmp_path / "runs.forethought").write_bytes(save_file.to_bytes(experiment))
    mind(tmp_path / "runs.forethought", None, None)
    assert re.findall(r"The best agent with population=(\d):", printed(capsys)) == ["2", "3"]


def test_the_terminal_refuses_what_it_cannot_read(tmp_path):
    forethought.run("world", steps=0).save(tmp_path / "world.forethought")
    for arguments, cause in [
        ((tmp_path / "world.forethought", None, None), "not of 'rooms'"),
        ((None, 49, None), "maze"),
        ((None, None, "hall"), "start"),
    ]:
        with pytest.raises(forethought.InputError, match=cause):
            mind(*arguments)
