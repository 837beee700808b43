"""What counts towards a server's memory, and what is refused for want of it."""

import io
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import forethought
from forethought.formats import csv_export
from forethought.formats.table_import import read_table
from forethought.live import recent_tables
from forethought.live.limits import Limits, ServerFullError, TooLargeError
from forethought.live.memory import Holder, Memory
from forethought.live.scheduler import SPARE_THREADS
from forethought.runs.experiment import Experiment
from forethought.runs.recipe import recipe_from_settings
from forethought.runs.registry import find_model
from forethought.sim.errors import InputError
from forethought.sim.model import Table
from forethought.sim.neurons.model import Neurons
from forethought.sim.world.model import World
from forethought.web.downloads import _export
from tests.live import test_open_runs
from tests.live.test_open_runs import PAUSED, Onlooker, recipe, toy, visit, weigh_toys
from tests.serving import eventually

pytestmark = pytest.mark.usefixtures("toy_model")
start_open_runs = test_open_runs.start_open_runs

SOMEBODY = Holder("a", "one")
NUMBERS = "\n".join(["a,b,c", *(f"{n / 7:.3f},{n / 3:.9f},{n % 2}" for n in range(5000))]).encode()
WORDS = "\n".join(["name,b,c", *(f"n{n}x,kind {n % 90}x,{n % 2}" for n in range(5000))]).encode()


def world(open_runs, **settings):
    experiment = open_runs.memory.start(recipe_from_settings(World, settings), {}, None)
    player = open_runs.host(experiment, PAUSED)[1]
    player.join(Onlooker())
    return player


def traced(work):
    """What it returns, the memory that stays, and the peak."""
    tracemalloc.start()
    try:
        return work(), *tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


def test_growth_counts_towards_a_visitors_share(toy_model, monkeypatch):
    memory = Memory(Limits(memory_mb=100), True, lambda: False)
    first, second = (memory.start(recipe(0), {}, SOMEBODY) for _ in range(2))
    anothers = memory.start(recipe(0), {}, Holder("b", "two"))
    weigh_toys(monkeypatch, toy_model, 15)
    memory.weigh(first)
    memory.weigh(anothers)
    with pytest.raises(TooLargeError, match="outgrow"):
        memory.weigh(second)


def test_a_rewind_to_a_larger_population_needs_room(start_open_runs):
    open_runs = start_open_runs(memory_mb=80)
    player = world(open_runs, size="200", founders="1000")
    player.submit(partial(player.seek, 100))
    eventually(lambda: player.experiment.step == 100)
    player.submit(partial(open_runs.memory.weigh, player.experiment)).result()
    with open_runs.memory.reserve(None, 73 << 20), pytest.raises(TooLargeError):
        player.submit(partial(player.seek, 0)).result()
    assert player.experiment.step == 100
    player.submit(partial(player.seek, 0)).result()
    assert player.experiment.step == 0


def test_an_edit_that_would_outgrow_the_memory_is_undone(start_open_runs):
    player = world(start_open_runs(memory_mb=6))
    before = player.experiment.model.hash()
    stroke = {"thing": "agents", "points": [[20, 20], [50, 50], [80, 80]], "radius": 8}
    with pytest.raises(TooLargeError, match="outgrow"):
        player.submit(partial(player.edit, {"action": "paint", "arguments": stroke}, None)).result()
    assert (player.experiment.model.hash(), player.experiment.runs[0].edits) == (before, [])


def test_a_full_server_gives_out_files_and_counts_them_until_sent(
    start_open_runs, toy_model, monkeypatch
):
    weigh_toys(monkeypatch, toy_model, 10)
    open_runs = start_open_runs(memory_mb=40)
    player, _ = visit(open_runs)[1], visit(open_runs)
    weigh_toys(monkeypatch, toy_model, 11)
    player.submit(partial(open_runs.memory.weigh, player.experiment)).result()
    _, file = _export(open_runs, player.id, "file", SOMEBODY)
    assert open_runs.memory.size_of(file) == len(file.getvalue()) > 0


def test_room_is_made_though_every_thread_waits_for_it(start_open_runs):
    open_runs = start_open_runs()
    count = len(open_runs.scheduler._threads)
    assert count > SPARE_THREADS
    all_busy, release = threading.Barrier(count + 1), threading.Event()
    for _ in range(count):
        visit(open_runs)[1].submit(lambda: (all_busy.wait(30), release.wait(60)))
    all_busy.wait(30)
    try:
        _, idle_run = open_runs.host(toy(3), PAUSED)
        eventually(lambda: open_runs._by_id[idle_run.id].is_saved, 30)
    finally:
        release.set()


def test_closing_ends_a_wait_for_room(start_open_runs, monkeypatch):
    open_runs, waiting = start_open_runs(runs=1), threading.Event()
    wait_for = open_runs._saved.wait_for
    monkeypatch.setattr(open_runs, "_autosave", lambda: None)
    monkeypatch.setattr(
        open_runs._saved, "wait_for", lambda met, _: (waiting.set(), wait_for(met, 60))
    )
    open_runs.host(open_runs.memory.start(recipe(0), {}, None), PAUSED)
    eventually(open_runs._idle_runs)
    with ThreadPoolExecutor(1) as pool:
        newcomer = pool.submit(visit, open_runs)
        assert waiting.wait(30)
        open_runs.close()
        assert isinstance(newcomer.exception(30), ServerFullError)


def test_a_replay_that_had_no_room_is_tried_afresh(start_open_runs, monkeypatch):
    def no_room(*_):
        raise TooLargeError("No room")

    open_runs = start_open_runs()
    with monkeypatch.context() as patch:
        patch.setattr(open_runs.memory, "weigh", no_room)
        patch.setattr(Experiment, "approach", lambda *_: False)
        assert open_runs.replays.wait(recipe(9), None)[1].exception(30)
    assert open_runs.replays.wait(recipe(9), None)[1].result(30).clock == 9


def test_a_table_that_cannot_fit_is_refused_unread(start_open_runs, monkeypatch):
    monkeypatch.setattr(Neurons, "table_reader", lambda *_: pytest.fail("It was read"))
    with pytest.raises(TooLargeError, match="this server allows 2 MB"):
        start_open_runs(memory_mb=2).tables.read(Neurons, NUMBERS, {})


def test_a_table_counts_until_it_expires(start_open_runs, monkeypatch):
    now = 0
    monkeypatch.setattr(recent_tables, "monotonic", lambda: now)
    open_runs = start_open_runs()
    token, reading = open_runs.tables.read(Neurons, NUMBERS, {})
    assert open_runs.memory._claims()[0].nbytes > reading.data["inputs"].nbytes
    now += recent_tables.KEPT_SECONDS
    eventually(lambda: not open_runs.memory._claims())
    with pytest.raises(InputError, match="send it again"):
        open_runs.tables.data(token)


@pytest.mark.parametrize("content", [NUMBERS, WORDS], ids=["numbers", "words"])
def test_the_memory_for_a_table_is_known_beforehand(content):
    forethought.run("neurons", patterns=content, steps=0)
    reading, _, peak = traced(lambda: read_table(Neurons, content, {}))
    assert peak < find_model("neurons").bytes_to_read(content)
    parameters, data = Neurons.parameter_type(task="table", hidden=8), reading.labelled_data
    _, kept, _ = traced(lambda: Neurons(parameters, 1, data))
    assert kept < Neurons.bytes_needed(parameters, data) < 3 * kept


def test_runs_with_different_columns_share_one_header(toy_model):
    experiment = Experiment.start(recipe_from_settings(toy_model, {"wall": "10,20"}))
    own = [Table(["a"], [[1]]), Table(["b", "a"], [[2, 3]])]
    csv_export.write_experiment(
        text := io.StringIO(), experiment, lambda r: own[experiment.runs.index(r)]
    )
    assert text.getvalue() == "run,wall,a,b\n0,10,1,\n1,20,3,2\n"
