"""Planning, storing, resuming and reporting, on the toy model and in this process."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import forethought
from forethought.sim.errors import InputError
from forethought.studies.dispatch import dispatch
from forethought.studies.groups import group_of
from forethought.studies.plan import plan_study
from forethought.studies.report.findings import Findings
from forethought.studies.running import run_study
from forethought.studies.store import Store
from forethought.studies.typed_lists import seed_spans, seed_text
from tests.studies.inline import Inline

pytestmark = pytest.mark.usefixtures("toy_model")


def grid(**changes):
    plan = {"vary": {"stride": [1, 3], "wall": "20,60"}, "seeds": "1-8", "steps": 30, "every": 4}
    return plan_study("toy", **plan | changes)


def test_lists_are_read_as_people_type_them():
    plan = plan_study(
        "world", vary={"Mode": "Both; RANDOM", "mutation": "0:0.3:.1"}, seeds="7, 1 – 3,4"
    )
    assert plan.vary == {"mode": ["both", "random"], "mutation": [0, 0.1, 0.2, 0.3]}
    assert [plan.locate(n)[1] for n in range(0, plan.size, 8)] == [1, 2, 3, 4, 7]
    assert grid(seeds=range(1, 9)) == grid(seeds=np.arange(8, 0, -1)) == grid()
    assert grid(vary={"stride": "1:3:2"}) == grid(vary={"stride": np.array([1, 3])})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"vary": {"strid": "1,2"}}, "did you mean 'stride'"),
        ({"vary": {"stride": "1,77"}}, "'stride' should be at most 9"),
        ({"vary": {"stride": "1,1.0"}}, "lists a value twice"),
        ({"vary": {"stride": ""}}, "has no values"),
        ({"vary": {"wall": "1:200:1", "start": "0:99:1"}}, "20,000 combinations"),
        ({"settings": {"Stride": 2}}, "both varied and set"),
        ({"seeds": "9-3"}, "should look like"),
        ({"seeds": "1-5,5"}, "Seed 5 is listed twice"),
        ({"seeds": 100}, "list or range"),
        ({"seeds": "1-4000000000"}, "the limit is 10,000,000"),
        ({"steps": 10**6, "every": 1}, "must be 100 or more"),
    ],
)
def test_a_bad_plan_is_refused_before_it_starts(changes, message):
    with pytest.raises(InputError, match=message):
        grid(**changes)


def test_each_row_equals_a_single_run(tmp_path):
    rows = list(run_study(grid(), tmp_path, Inline()))
    assert len(rows) == 32
    for row in rows:
        single = forethought.run("toy", steps=30, **{k: row[k] for k in ("seed", "stride", "wall")})
        expected = (single.hash, single.step, single.stopped, single.metrics["furthest"])
        assert (row["hash"], row["step"], row["stopped"], row["furthest"]) == expected


def test_resuming_repeats_no_run(tmp_path):
    engine = Inline()
    with Store(tmp_path, grid()) as store:
        next(count for count in dispatch(store, engine) if count)
        stored = {run.number for run in store.first_runs(99)}
    assert 0 < len(stored) < 32
    engine.ran.clear()
    run_study(grid(), tmp_path, engine)
    assert sorted(engine.ran) == sorted(set(range(32)) - stored)


@pytest.mark.parametrize(
    "change", [{"steps": 31}, {"at": {3: {"stride": 2}}}, {"settings": {"start": 1}}]
)
def test_another_study_may_not_share_a_folder(tmp_path, change):
    before = run_study(grid(), tmp_path, Inline()).csv.read_text()
    with pytest.raises(InputError, match=f"different study .it differs in {next(iter(change))}"):
        run_study(grid(**change), tmp_path, Inline())
    assert (tmp_path / "results.csv").read_text() == before


def test_a_study_resumes_after_its_model_gained_a_metric_and_a_parameter(
    tmp_path, toy_model, monkeypatch
):
    expected = list(run_study(grid(), tmp_path / "whole", Inline()))
    older = grid().model_copy(update={"settings": {}})
    with Store(tmp_path / "part", older) as store:
        next(count for count in dispatch(store, Inline()) if count)
    metrics = toy_model.metrics
    monkeypatch.setattr(toy_model, "metric_help", {"new": "Added", **toy_model.metric_help})
    monkeypatch.setattr(toy_model, "metrics", lambda model: {"new": -1, **metrics(model)})
    assert list(run_study(grid(), tmp_path / "part", Inline())) == expected


def test_a_snapshot_does_not_see_later_runs(tmp_path):
    with Store(tmp_path, grid()) as reader:
        with reader.snapshot():
            assert reader.count() == 0
            run_study(grid(), tmp_path, Inline())
            assert reader.count() == 0
        assert reader.count() == 32


def test_the_manuals_examples_share_no_folder():
    root = Path(__file__).parents[2]
    text = "".join(page.read_text() for page in [root / "README.md", *root.glob("docs/**/*.md")])
    folders = re.findall(r"forethought study (?:.*\\\n)?.*--out (\w+)", text)
    assert len(set(folders)) == len(folders) > 3


@pytest.mark.parametrize("name", ["results.csv", "study.sqlite"])
def test_a_users_own_file_is_not_overwritten(tmp_path, name):
    (tmp_path / name).write_text("my own notes, at some length" * 9)
    with pytest.raises(InputError, match=name):
        run_study(grid(), tmp_path, Inline())
    assert (tmp_path / name).read_text().startswith("my own notes")


def test_a_run_that_fails_is_a_row_that_says_why(tmp_path, toy_model, monkeypatch):
    advance = toy_model.advance

    def faulty(model, ticks):
        if model.seed == 2:
            raise ArithmeticError("<b>lost</b>")
        advance(model, ticks)

    monkeypatch.setattr(toy_model, "advance", faulty)
    results = run_study(grid(vary={}), tmp_path, Inline(deadly=[5]))
    with results.csv.open() as file:
        failed = {r["seed"]: r["error"] for r in csv.DictReader(file) if r["stopped"] == "failed"}
    assert failed.keys() == {"2", "6"}
    assert failed["2"] == "ArithmeticError: <b>lost</b>"
    assert "worker died" in failed["6"]
    assert "&lt;b&gt;lost" in results.report.read_text()
    with Store(tmp_path) as store:
        assert group_of(store).size == 6


def test_a_stopped_run_stays_in_the_mean_with_its_last_value(tmp_path):
    run_study(grid(), tmp_path, Inline())
    with Store(tmp_path) as store:
        ((curve, _),) = group_of(store, stride=3, wall=20).mean_histories(["furthest"])
    for step, mean in zip(curve.x, curve.y, strict=True):
        runs = [
            forethought.run("toy", seed=s, steps=int(step), stride=3, wall=20) for s in range(1, 9)
        ]
        assert mean == pytest.approx(np.mean([run.metrics["furthest"] for run in runs]))


def test_the_report_stands_alone(tmp_path):
    report = run_study(grid(), tmp_path, Inline()).report.read_text()
    assert not re.search(r"<script|<link|src=|href=|url\(|\bnan\b", report)
    for expected in ("Kaplan–Meier", "log-rank", 'class="tile"', "over time", grid().command()):
        assert expected in report


@pytest.mark.parametrize("changes", [{"steps": 0}, {"seeds": "1", "vary": {"wall": "1:60:1"}}])
def test_odd_studies_have_reports_too(tmp_path, changes):
    assert "To repeat it" in run_study(grid(**changes), tmp_path, Inline()).report.read_text()


def test_an_event_that_stops_no_run_is_timed_by_its_metric(tmp_path):
    plan = plan_study("crypsis", vary={"predation": [0, 0.8]}, seeds="1-3", steps=40)
    rows = list(run_study(plan, tmp_path, Inline()))
    with Store(tmp_path) as store:
        for predation in (0, 0.8):
            hidden_at = [row["hidden_at"] for row in rows if row["predation"] == predation]
            durations = group_of(store, predation=predation).durations
            assert durations.happened.tolist() == [step >= 0 for step in hidden_at]
            assert durations.steps.tolist() == np.nan_to_num(hidden_at, nan=40).tolist()
        assert group_of(store, predation=0.8).successes == 3


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("metabolism", "0,5; 1,2", [0.5, 1.2]),
        ("metabolism", "0,5; 1.2", [0.5, 1.2]),
        ("metabolism", "0.5,1.2", [0.5, 1.2]),
        ("metabolism", "1, 2", [1, 2]),
        ("metabolism", "1 2", [1, 2]),
        ("metabolism", "0,5:1,5:0,5", [0.5, 1, 1.5]),
        ("freeze_at", "100,300", [100, 300]),
        ("freeze_at", "1,000; 2,500", [1000, 2500]),
        ("freeze_at", "1 500, 3 000", [1500, 3000]),
        ("freeze_at", "1,000:3,000:1,000", [1000, 2000, 3000]),
    ],
)
def test_commas_separate_values_unless_semicolons_do(name, typed, meant):
    assert plan_study("world", vary={name: typed}, seeds="1").vary[name] == meant


@pytest.mark.parametrize(
    "plan",
    [
        {"seeds": "1-1,000"},
        {"seeds": "1-2,500"},
        {"seeds": "1-1 000"},
        *({"vary": {"wall": typed}} for typed in ("500, 1,500", "1,000", "1 000", "1.500; 2")),
    ],
)
def test_marks_that_may_be_part_of_a_number_are_refused(plan):
    with pytest.raises(InputError, match=r"unclear|could be"):
        grid(**plan)


@given(st.sets(st.integers(0, 12) | st.integers(98, 104) | st.integers(998, 1003), min_size=1))
def test_a_plans_seeds_read_back_as_they_are_written(seeds):
    spans = seed_spans(seeds)
    assert seed_spans(seed_text(spans)) == spans


def test_every_value_of_a_sweep_is_tested_and_each_cut_is_stated(tmp_path):
    run_study(grid(vary={"stride": "1:7:1", "wall": "1:7:1"}, seeds="1-2"), tmp_path, Inline())
    with Store(tmp_path) as store:
        findings = Findings(store)
        tested = {
            f"{name}, {row[0]}" for row in findings.comparisons().times.rows for name in row[1:3]
        }
        assert tested == {group.label for group in findings.groups}
        assert re.search("40 of the 49.*Of 11 sets of curves", " ".join(findings.omissions()))
