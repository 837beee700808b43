"""Studies of users' models, on real workers."""

import re
import shlex
import subprocess
import sys
from html import unescape

import numpy as np
import pytest
from scipy import stats

import forethought as ft
from forethought.runs.registry import MODELS, find_model
from forethought.studies.report.findings import Findings
from forethought.studies.statistics import mann_whitney
from forethought.studies.store import Store
from tests.serving import COMMAND
from tests.studies.test_engines import local_cluster

HELPER = """
from functools import cache

SCALE = 2.0

@cache
def scaled(x):
    return SCALE * x
"""
WALK = """
from functools import cached_property
import forethought as ft
import walk_helper

class Walk(ft.Model):
    pull = ft.parameter(0.0, between=(0, 9))

    @cached_property
    def stride(self):
        return walk_helper.scaled(self.pull)

    def setup(self):
        self.place = 0.0

    def update(self):
        self.place += self.random.normal() + self.stride

    def metrics(self):
        return {"place": self.place}
"""
SCRIPT = """
import pathlib, sys
pathlib.Path("walk_helper.py").write_text("raise ImportError('not the loaded code')")
for out, engine in {"here": {"workers": 1}, "there": {"scheduler": sys.argv[1]}}.items():
    for row in ft.study(Walk, vary={"pull": [0, 1]}, seeds="1-2", steps=9, out=out, **engine):
        assert row["hash"] == ft.run(Walk, seed=row["seed"], pull=row["pull"], steps=9).hash
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "walk_helper.py").write_text(HELPER)
    (tmp_path / "walk.py").write_text(WALK)
    monkeypatch.setattr(sys, "path", list(sys.path))
    known = set(MODELS)
    yield tmp_path
    sys.modules.pop("walk_helper", None)
    for name in MODELS.keys() - known:
        del MODELS[name]


def command_in(folder):
    return unescape(re.search("<pre><code>(.*)</code>", (folder / "report.html").read_text())[1])


def test_workers_and_a_cluster_run_a_scripts_class_and_helpers_as_they_are_loaded(folder):
    (folder / "script.py").write_text(WALK + SCRIPT)
    with local_cluster(1) as cluster:
        script = [sys.executable, "script.py", cluster.scheduler_address]
        subprocess.run(script, cwd=folder, check=True)
    assert command_in(folder / "there") == (
        "forethought.study(Walk, vary={'pull': [0.0, 1.0]}, seeds='1-2', steps=9, out='study')"
    )


def test_a_file_with_metrics_alone_has_a_report_and_resumes_only_with_its_code(folder):
    plan = {"vary": {"pull": [0, 1]}, "seeds": "1-6", "steps": 20, "every": 5, "out": folder / "a"}
    results = ft.study(folder / "walk.py", **plan, at={15: {"pull": 0}}, workers=1)
    with Store(results.folder) as store:
        findings = Findings(store)
        assert [f.title for f in findings.figures()] == ["place at the end", "place over time"]
        (row,) = findings.metric_comparisons().rows
        assert (row[:4], row[-1]) == (["place", "pull=1.0", "pull=0.0", "100%"], "differs")
        assert store.study.recipe(0, 20).source == find_model("walk").source
    again = [*COMMAND, *shlex.split(command_in(results.folder))[1:-1], results.folder]
    assert "holds 12 of 12" in subprocess.run(again, capture_output=True, text=True).stderr
    (folder / "walk.py").write_text(WALK.replace("+ self.stride", "- self.stride"))
    with pytest.raises(ft.InputError, match="code of 'walk' has changed"):
        ft.study(folder / "walk.py", **plan, at={15: {"pull": 0}})


def test_any_stop_is_the_event_and_a_failed_run_names_its_line(folder):
    class Race(ft.Model):
        def update(self):
            assert self.seed != 6

        def stopped(self):
            return self.step == self.seed and f"reason {self.seed}"

    results = ft.study(Race, seeds="1-6", steps=3, every=1, out=folder / "a", workers=1)
    with Store(folder / "a") as store:
        assert Findings(store).overview().rows[0][2] == "3 (60%)"
    assert "test_own_models.py, line" in list(results)[-1]["error"]


def test_a_patched_rule_is_an_error_and_a_variant_is_not(folder, monkeypatch):
    class Hungry(ft.models.World):
        def after_tick(self):
            self.agents["energy"] *= 0.7

    plan = {"seeds": "1", "steps": 20, "workers": 1}
    (row,) = ft.study(Hungry, **plan, out=folder / "a")
    assert row["hash"] == ft.run(Hungry, steps=20).hash
    assert row["agents"] != ft.run("world", steps=20).metrics["agents"]
    advance = find_model("world").advance
    monkeypatch.setattr(find_model("world"), "advance", lambda self, n: advance(self, n))
    with pytest.raises(ft.InputError, match=r"World\.advance is not the same"):
        ft.study("world", **plan, out=folder / "b")


def test_the_rank_test_is_exact_for_few_runs_even_with_ties():
    first, second = np.random.default_rng(1).normal(size=(2, 7))
    exact = stats.mannwhitneyu(first, second, method="exact")
    assert mann_whitney(first, second) == pytest.approx((exact.pvalue, exact.statistic / 49))
    assert mann_whitney(np.ones(3), np.zeros(3)) == (0.1, 1)
    assert np.isnan(mann_whitney(np.ones(3), np.ones(30))[0])
