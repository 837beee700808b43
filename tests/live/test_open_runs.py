"""Playing, sleeping, autosaves and limits, without a web server."""

import errno
import os
import threading
import weakref
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import forethought
from forethought.formats.links import Replay
from forethought.formats.playback import Playback
from forethought.live import open_runs as open_runs_module
from forethought.live.autosaves import Autosaves
from forethought.live.keys import id_of
from forethought.live.limits import Limits, ServerFullError, TooLargeError
from forethought.live.memory import Holder
from forethought.live.open_runs import OpenRuns
from forethought.runs.experiment import Experiment
from forethought.runs.recipe import Edit, RunRecipe, recipe_from_settings
from forethought.sim.errors import InputError
from tests.serving import eventually
from tests.web.tab import unpack

pytestmark = pytest.mark.usefixtures("toy_model")

FLAT_OUT = Playback(playing=True, speed=None)
PAUSED = Playback(playing=False, speed=1)


class Onlooker:
    owner = True

    def __init__(self):
        self.pictures, self.warnings = [], []
        self.show, self.warn = self.pictures.append, self.warnings.append


@pytest.fixture
def start_open_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(open_runs_module, "GRACE_SECONDS", 0.1)
    opened = []

    def open_one(hosted=False, **limits):
        opened.append(OpenRuns(tmp_path, Limits(**limits), hosted))
        return opened[-1]

    yield open_one
    for open_runs in opened:
        open_runs.close()


def toy(steps=0):
    return forethought.run("toy", steps=steps).experiment


def visit(open_runs, holder=None, runs=1):
    """A new toy that somebody is looking at: its key, its player and the viewer."""
    wanted = Replay(model="toy", revision=1, seed=1, runs=[RunRecipe(parameters={})] * runs)
    key, player = open_runs.host(open_runs.memory.start(wanted, {}, holder), PAUSED)
    player.join(viewer := Onlooker())
    return key, player, viewer


def weigh_toys(monkeypatch, toy_model, megabytes):
    monkeypatch.setattr(toy_model, "bytes_needed", classmethod(lambda *_: megabytes << 20))


def recipe(clock, edits=()):
    runs = [RunRecipe(parameters={}, edits=list(edits))]
    return Replay(model="toy", revision=1, seed=1, clock=clock, runs=runs)


def test_more_runs_than_threads_all_get_turns(start_open_runs):
    open_runs = start_open_runs()
    players = [open_runs.host(toy(), FLAT_OUT)[1] for _ in range(os.cpu_count() + 3)]
    for player in players:
        player.join(Onlooker())
    assert eventually(lambda: all(player.experiment.step > 3000 for player in players))


def test_viewers_share_one_packed_frame(start_open_runs):
    _, player = start_open_runs().host(toy(), FLAT_OUT)
    first, second = Onlooker(), Onlooker()
    player.join(first)
    player.join(second)
    eventually(lambda: len(second.pictures) > 3)
    assert any(picture is second.pictures[2] for picture in first.pictures)


def test_a_run_without_viewers_sleeps_then_goes_to_disk(start_open_runs):
    open_runs = start_open_runs(sleep_seconds=0)
    key, player = open_runs.host(toy(), FLAT_OUT)
    player.join(viewer := Onlooker())
    eventually(lambda: player.experiment.step > 100)
    player.leave(viewer)
    asleep = player.submit(player.experiment.model.hash).result()
    eventually(lambda: not open_runs._by_id)
    woken, _ = open_runs.find(id_of(key))
    assert woken is not player
    assert (woken.experiment.model.hash(), woken.playback) == (asleep, FLAT_OUT)


def test_a_run_that_outgrows_the_memory_is_paused_and_told(start_open_runs, toy_model, monkeypatch):
    state = toy_model.export_state
    monkeypatch.setattr(
        toy_model, "export_state", lambda m: state(m) | {"young": np.zeros(10**6 * (m.step > 50))}
    )
    _, player, viewer = visit(start_open_runs(memory_mb=10))
    player.submit(partial(player.set_playback, playing=True, speed=None))
    assert "outgrow" in eventually(lambda: viewer.warnings)[0]
    assert not player.playback.playing


def test_viewers_are_told_when_an_edit_revives_a_run_in_the_past(start_open_runs, toy_model):
    experiment = Experiment.start(recipe_from_settings(toy_model, {"wall": "10,1000"}))
    experiment.reach(300)
    stopped_at = experiment.runs[0].model.step
    _, player = start_open_runs().host(experiment, Playback(playing=False, speed=1))
    player.join(viewer := Onlooker())
    for wall in (10, 1000):
        player.submit(partial(player.edit, {"changes": {"wall": wall}}, 0)).result()
    assert "changed nothing" in viewer.warnings[0]
    assert [f" {stopped_at}. " in warning for warning in viewer.warnings] == [False, True]


def test_only_the_latest_idle_runs_stay_in_memory(start_open_runs):
    open_runs, kept = start_open_runs(), open_runs_module.KEPT_IDLE_RUNS
    ids = [id_of(open_runs.host(toy(steps), FLAT_OUT)[0]) for steps in range(kept + 5)]
    eventually(lambda: list(open_runs._by_id) == ids[-kept:])
    assert open_runs.find(ids[3])[0].experiment.step == 3


@pytest.mark.parametrize("limit", [{"runs": 2}, {"memory_mb": 40}])
def test_a_full_open_runs_says_so_until_someone_leaves(
    start_open_runs, toy_model, monkeypatch, limit
):
    weigh_toys(monkeypatch, toy_model, 10)
    open_runs = start_open_runs(**limit)
    key, player, viewer = visit(open_runs)
    player.submit(partial(player.seek, 7))
    _, second, its_viewer = visit(open_runs)
    with pytest.raises(ServerFullError, match="full"):
        visit(open_runs)
    eventually(lambda: player.experiment.step == 7)
    player.leave(viewer)
    eventually(open_runs._idle_runs)
    visit(open_runs)
    second.leave(its_viewer)
    eventually(open_runs._idle_runs)
    assert open_runs.find(id_of(key))[0].experiment.step == 7


def test_what_cannot_fit_is_refused_before_it_is_built(start_open_runs, toy_model, monkeypatch):
    open_runs = start_open_runs(memory_mb=100)
    key, player, viewer = visit(open_runs, runs=5)
    player.leave(viewer)
    open_runs.close()
    open_runs = start_open_runs(memory_mb=100)
    weigh_toys(monkeypatch, toy_model, 10)
    monkeypatch.setattr(toy_model, "__init__", None)
    for opening in (
        partial(visit, open_runs, runs=5),
        partial(open_runs.find, id_of(key)),
        partial(
            open_runs.replays.wait, recipe(9).model_copy(update={"runs": recipe(9).runs * 5}), None
        ),
    ):
        with pytest.raises(TooLargeError, match="about 53 MB of memory, and this server allows 40"):
            opening()


def test_a_visitor_gets_a_share_of_a_hosted_server_and_a_class_gets_all(
    start_open_runs, toy_model, monkeypatch
):
    open_runs = start_open_runs(hosted=True, memory_mb=400)

    def admitted(holders):
        count = 0
        with suppress(ServerFullError):
            for holder in holders:
                visit(open_runs, holder)
                count += 1
        return count

    weigh_toys(monkeypatch, toy_model, 40)
    # With the headroom that they need, two take 142 MB and three would take 182, of 160.
    assert admitted(Holder("a", str(browser)) for browser in range(9)) == 2
    weigh_toys(monkeypatch, toy_model, 1)
    assert admitted(Holder("a", f"student {number}") for number in range(50)) == 50
    open_runs = start_open_runs(hosted=True, memory_mb=100)
    assert admitted([Holder("b", "one")] * 200) == 24


def test_kept_replays_count_and_make_way(start_open_runs, toy_model, monkeypatch):
    weigh_toys(monkeypatch, toy_model, 10)
    open_runs = start_open_runs(memory_mb=40)
    replay, arrival = open_runs.replays.wait(recipe(9), None)
    copy = arrival.result(30)
    kept = weakref.ref(replay)
    eventually(lambda: kept().idle)
    del replay, arrival
    visit(open_runs)
    assert (kept(), copy.clock) == (None, 9)


def test_a_failing_disk_is_reported_spared_and_makes_no_server_full(start_open_runs, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    open_runs = start_open_runs(runs=1, autosave_seconds=0.05)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        _, player, viewer = visit(open_runs)
        assert eventually(lambda: saving_problem(viewer)) == "no space left on device"
        player.leave(viewer)
        open_run = eventually(open_runs._idle_runs)[0]
        eventually(lambda: open_runs._save_due(open_run) > open_run.tried_at + 1)
        _, _, viewer = visit(open_runs)
        eventually(lambda: saving_problem(viewer))
    eventually(lambda: not saving_problem(viewer))


def saving_problem(viewer):
    return viewer.pictures and unpack(viewer.pictures[-1].status)["savingProblem"]


def test_an_autosave_opens_from_a_read_only_folder(start_open_runs, monkeypatch):
    def read_only(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    open_runs = start_open_runs()
    key, _ = open_runs.host(toy(7), PAUSED)
    open_runs.close()
    for writing in ("touch", "mkdir", "write_bytes", "replace", "unlink"):
        monkeypatch.setattr(Path, writing, read_only)
    assert start_open_runs().find(id_of(key))[0].experiment.step == 7


def test_identical_replays_share_one_computation(start_open_runs, toy_model, monkeypatch):
    open_runs, ticks, advance = start_open_runs(), [], toy_model.advance
    open_runs.replays.wait(recipe(1), None)[1].result(30)
    monkeypatch.setattr(toy_model, "advance", lambda m, n: (ticks.append(n), advance(m, n)))
    arrivals = [open_runs.replays.wait(recipe(9000), None)[1] for _ in range(5)]
    copies = [arrival.result(30) for arrival in arrivals]
    assert sum(ticks) == 9000
    copies[0].reach(9300)
    assert [copy.clock for copy in copies] == [9300, 9000, 9000, 9000, 9000]


def test_a_replay_can_be_cut_short_and_rests_when_nobody_waits(start_open_runs):
    replays, moved = start_open_runs().replays, threading.Event()
    replay, impatient = replays.wait(recipe(3 * 10**7), None, lambda share: moved.set())
    _, leaving = replays.wait(recipe(3 * 10**7), None)
    assert moved.wait(30)
    replay.settle_now(impatient)
    partial = impatient.result(30)
    assert 0 < partial.clock < 3 * 10**7
    assert not leaving.done()
    leaving.cancel()
    assert eventually(lambda: replay.idle)


def test_a_replay_is_refused_past_its_limits(start_open_runs):
    open_runs = start_open_runs(replay_seconds=0.02)
    with pytest.raises(InputError, match="at most 10,000,000 steps"):
        open_runs.replays.wait(recipe(10**11), None)
    with pytest.raises(InputError, match="seconds of computing"):
        open_runs.replays.wait(recipe(3 * 10**7), None)[1].result(30)


def test_a_replay_names_an_edit_that_cannot_be_made(start_open_runs):
    edit = Edit(clock=30, action="send_home", arguments={"walker": 7})
    with pytest.raises(InputError, match="edit at round 10 cannot be replayed: Walker 7"):
        start_open_runs().replays.wait(recipe(90, [edit]), None)[1].result(30)


def test_a_link_with_a_malformed_edit_to_come_is_refused(start_open_runs):
    edit = Edit(clock=30, action="send_home", arguments={"walker": "left"})
    with pytest.raises(InputError, match="'walker' should be a whole number"):
        start_open_runs().replays.wait(recipe(9, [edit]), None)


def test_the_autosaves_drops_the_expired_then_the_oldest_and_only_its_own(tmp_path):
    autosaves = Autosaves(tmp_path, Limits(disk_mb=1, keep_days=10))
    (tmp_path / "notes.txt").write_bytes(bytes(2 << 20))
    for letter, days, size in [("a", 9, 400), ("b", 5, 400), ("c", 1, 400), ("d", 11, 0)]:
        autosaves.put(letter * 24, bytes(size << 10))
        (path,) = tmp_path.glob(f"{letter * 24}*")
        os.utime(path, (0, path.stat().st_mtime - days * 86_400))
    autosaves.put("e" * 24, bytes(300 << 10), touched=False)
    autosaves.tidy(in_use={"a" * 24})
    assert sorted(path.name[0] for path in tmp_path.iterdir()) == ["a", "c", "n"]
