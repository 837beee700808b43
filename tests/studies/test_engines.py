"""Real worker processes and a real Dask cluster, on loopback."""

import re
import shlex
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest
from distributed import Client, LocalCluster

import forethought
from forethought.sim.errors import InputError
from forethought.studies.engines import DaskEngine
from forethought.studies.store import Store
from tests.serving import COMMAND, eventually

STUDY = [
    "study",
    "world",
    "--vary",
    "mode=both,random",
    "--set",
    "size=50",
    "--seeds",
    "1-40",
    "--steps",
    "2000",
]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("expected")
    plan = {"vary": {"mode": ["both", "random"]}, "seeds": range(1, 41), "steps": 2000}
    return forethought.study("world", **plan, size=50, out=folder, workers=1)


def stored(folder):
    try:
        with closing(sqlite3.connect(f"file:{folder}/study.sqlite?mode=ro", uri=True)) as database:
            return dict(database.execute("SELECT number, seconds FROM runs"))
    except sqlite3.OperationalError:
        return {}


def under_way(folder, *options):
    """Starts the study, and returns once it has stored something new."""
    before = len(stored(folder))
    process = psutil.Popen([*COMMAND, *STUDY, "--out", folder, *options])
    eventually(lambda: len(stored(folder)) > before)
    return process


def test_a_row_has_the_hash_of_a_single_run(expected):
    for row in list(expected)[::20]:
        single = forethought.run("world", seed=row["seed"], steps=2000, size=50, mode=row["mode"])
        assert (row["hash"], row["step"]) == (single.hash, single.step)


def test_the_reports_command_names_the_same_study(expected):
    command = re.search(r"<code>forethought (.*) --out", expected.report.read_text())[1]
    again = [*COMMAND, *shlex.split(command), "--out", expected.folder]
    assert "already holds 80 of 80" in subprocess.run(again, capture_output=True, text=True).stderr


def test_interruptions_lose_and_repeat_nothing(expected, tmp_path):
    process = under_way(tmp_path, "--workers=2")
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    first = stored(tmp_path)
    assert len((tmp_path / "results.csv").read_text().splitlines()) == 1 + len(first) < 81

    process = under_way(tmp_path, "--workers=2")
    orphans = process.children()
    process.kill()
    process.wait()
    eventually(lambda: all(not o.is_running() or o.status() == "zombie" for o in orphans))
    second = stored(tmp_path)
    assert len(second) < 80

    process = under_way(tmp_path, "--workers=2")
    next(child for child in process.children() if "LokyProcess" in str(child.cmdline())).kill()
    assert process.wait(120) == 0
    assert first.items() <= second.items() <= stored(tmp_path).items()
    assert (tmp_path / "results.csv").read_text() == expected.csv.read_text()


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )


def test_a_cluster_gives_the_same_rows_though_it_loses_a_worker(expected, tmp_path):
    with local_cluster(2) as cluster:
        process = under_way(tmp_path, "--scheduler", cluster.scheduler_address)
        psutil.Process(cluster.workers[0].pid).kill()
        assert process.wait(120) == 0
    assert (tmp_path / "results.csv").read_text() == expected.csv.read_text()
    assert (tmp_path / "report.html").read_text() == expected.report.read_text()


def test_a_worker_on_another_python_is_named_before_it_is_sent_any_code(monkeypatch):
    get_versions = Client.get_versions

    def with_a_newer_worker(client):
        versions = get_versions(client)
        for worker in versions["workers"].values():
            worker["host"]["python"] = "3.99.0.final.0"
        return versions

    monkeypatch.setattr(Client, "get_versions", with_a_newer_worker)
    monkeypatch.delattr(Client, "run")
    with local_cluster(1) as cluster, pytest.raises(InputError, match=r"worker .* Python 3\.99"):
        DaskEngine(cluster.scheduler_address)


def test_a_script_needs_no_main_guard(tmp_path):
    script = "import forethought\nforethought.study('world', seeds=[1, 2], steps=5, out='out')"
    (tmp_path / "script.py").write_text(script)
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, check=True)
    with Store(tmp_path / "out") as store:
        assert store.count() == 2
