"""Playing, sleeping, autosaves and limits, without a web server."""

import os
import threading
from functools import partial

import numpy as np
import pytest

import forethought
from forethought.runs import laboratory as laboratory_module
from forethought.runs.experiment import Experiment
from forethought.runs.laboratory import Laboratory, id_of
from forethought.runs.limits import Limits, ServerFullError
from forethought.runs.links import Replay
from forethought.runs.player import Playback
from forethought.runs.recipe import Edit, RunRecipe, recipe_from_settings
from forethought.runs.shelf import Shelf
from forethought.sim.errors import InputError
from tests.serving import eventually

pytestmark = pytest.mark.usefixtures("toy_model")

FLAT_OUT = Playback(playing=True, speed=None)


class Onlooker:
    def __init__(self):
        self.pictures, self.warnings = [], []
        self.show, self.warn = self.pictures.append, self.warnings.append


@pytest.fixture
def open_laboratory(tmp_path, monkeypatch):
    monkeypatch.setattr(laboratory_module, "GRACE_SECONDS", 0.1)
    opened = []

    def open_one(**limits):
        opened.append(Laboratory(tmp_path, Limits(**limits)))
        return opened[-1]

    yield open_one
    for laboratory in opened:
        laboratory.close()


def toy(steps=0):
    return forethought.run("toy", steps=steps).experiment


def recipe(clock, edits=()):
    runs = [RunRecipe(parameters={}, edits=list(edits))]
    return Replay(model="toy", revision=1, seed=1, clock=clock, runs=runs)


def test_more_runs_than_threads_all_get_turns(open_laboratory):
    laboratory = open_laboratory()
    players = [laboratory.host(toy(), FLAT_OUT)[1] for _ in range(os.cpu_count() + 3)]
    for player in players:
        player.join(Onlooker())
    assert eventually(lambda: all(player.experiment.step > 3000 for player in players))


def test_viewers_share_one_packed_frame(open_laboratory):
    _, player = open_laboratory().host(toy(), FLAT_OUT)
    first, second = Onlooker(), Onlooker()
    player.join(first)
    player.join(second)
    eventually(lambda: len(second.pictures) > 3)
    assert any(picture is second.pictures[2] for picture in first.pictures)


def test_a_run_without_viewers_sleeps_then_goes_to_disk(open_laboratory):
    laboratory = open_laboratory(sleep_seconds=0)
    key, player = laboratory.host(toy(), FLAT_OUT)
    player.join(viewer := Onlooker())
    eventually(lambda: player.experiment.step > 100)
    player.leave(viewer)
    asleep = player.submit(player.experiment.model.hash).result()
    eventually(lambda: not laboratory._residents)
    woken, _ = laboratory.find(id_of(key))
    assert woken is not player
    assert (woken.experiment.model.hash(), woken.playback) == (asleep, FLAT_OUT)


def test_a_run_that_outgrows_the_memory_is_paused_and_told(open_laboratory, toy_model, monkeypatch):
    state = toy_model.export_state
    monkeypatch.setattr(
        toy_model, "export_state", lambda m: state(m) | {"young": np.zeros(10**6 * (m.step > 50))}
    )
    _, player = open_laboratory(memory_mb=10).host(toy(), FLAT_OUT)
    player.join(viewer := Onlooker())
    assert "outgrown" in eventually(lambda: viewer.warnings)[0]
    assert not player.playback.playing


def test_viewers_are_told_when_an_edit_revives_a_run_in_the_past(open_laboratory, toy_model):
    experiment = Experiment.start(recipe_from_settings(toy_model, {"wall": "10,1000"}))
    experiment.reach(300)
    stopped_at = experiment.runs[0].model.step
    _, player = open_laboratory().host(experiment, Playback(playing=False, speed=1))
    player.join(viewer := Onlooker())
    for wall in (10, 1000):
        player.submit(partial(player.edit, {"changes": {"wall": wall}}, 0)).result()
    assert "changed nothing" in viewer.warnings[0]
    assert [f" {stopped_at}. " in warning for warning in viewer.warnings] == [False, True]


def test_only_the_latest_sleepers_stay_in_memory(open_laboratory):
    laboratory, kept = open_laboratory(), laboratory_module.KEPT_SLEEPERS
    ids = [id_of(laboratory.host(toy(steps), FLAT_OUT)[0]) for steps in range(kept + 5)]
    eventually(lambda: list(laboratory._residents) == ids[-kept:])
    assert laboratory.find(ids[3])[0].experiment.step == 3


@pytest.mark.parametrize("limit", [{"runs": 2}, {"memory_mb": 5}])
def test_a_full_laboratory_says_so_until_someone_leaves(open_laboratory, limit):
    laboratory, viewer = open_laboratory(**limit), Onlooker()
    key, player = laboratory.host(toy(7), Playback(playing=False, speed=1))
    player.join(viewer)
    laboratory.host(toy(), FLAT_OUT)[1].join(viewer)
    with pytest.raises(ServerFullError, match="full"):
        laboratory.host(toy(), FLAT_OUT)
    player.leave(viewer)
    eventually(lambda: laboratory._sleepers(0.1))
    laboratory.host(toy(), FLAT_OUT)
    eventually(lambda: laboratory._sleepers(0.1))
    assert laboratory.find(id_of(key))[0].experiment.step == 7


def test_identical_replays_share_one_computation(open_laboratory, toy_model, monkeypatch):
    laboratory, ticks, advance = open_laboratory(), [], toy_model.advance
    replays = [laboratory.replay(recipe(9000)) for _ in range(5)]
    monkeypatch.setattr(toy_model, "advance", lambda m, n: (ticks.append(n), advance(m, n)))
    copies = [future.result(30) for future in [replay.wait() for replay in replays]]
    assert sum(ticks) == 9000
    copies[0].reach(9300)
    assert [copy.clock for copy in copies] == [9300, 9000, 9000, 9000, 9000]


def test_a_replay_can_be_cut_short_and_rests_when_nobody_waits(open_laboratory):
    replay, moved = open_laboratory().replay(recipe(3 * 10**7)), threading.Event()
    impatient, leaving = replay.wait(lambda share: moved.set()), replay.wait()
    assert moved.wait(30)
    replay.settle_now(impatient)
    partial = impatient.result(30)
    assert 0 < partial.clock < 3 * 10**7
    assert not leaving.done()
    leaving.cancel()
    assert eventually(lambda: replay.idle)


def test_a_replay_is_refused_past_its_limits(open_laboratory):
    laboratory = open_laboratory(replay_seconds=0.02)
    with pytest.raises(InputError, match="at most 10,000,000 steps"):
        laboratory.replay(recipe(10**11))
    with pytest.raises(InputError, match="seconds of computing"):
        laboratory.replay(recipe(3 * 10**7)).wait().result(30)


def test_a_replay_names_an_edit_that_cannot_be_made(open_laboratory):
    edit = Edit(clock=30, action="send_home", arguments={"walker": 7})
    with pytest.raises(InputError, match="edit at round 10 cannot be replayed: Walker 7"):
        open_laboratory().replay(recipe(90, [edit])).wait().result(30)


def test_the_shelf_drops_the_expired_then_the_oldest_and_only_its_own(tmp_path):
    shelf = Shelf(tmp_path, Limits(disk_mb=1, keep_days=10))
    (tmp_path / "notes.txt").write_bytes(bytes(2 << 20))
    for letter, days, size in [("a", 9, 400), ("b", 5, 400), ("c", 1, 400), ("d", 11, 0)]:
        shelf.put(letter * 24, bytes(size << 10))
        (path,) = tmp_path.glob(f"{letter * 24}*")
        os.utime(path, (0, path.stat().st_mtime - days * 86_400))
    shelf.tidy(in_use={"a" * 24})
    assert sorted(path.name[0] for path in tmp_path.iterdir()) == ["a", "c", "n"]
