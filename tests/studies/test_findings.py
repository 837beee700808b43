"""What reports say about real runs."""

import csv
import shutil
from pathlib import Path

import numpy as np
import pytest

from forethought.studies.groups import group_of
from forethought.studies.plan import plan_study
from forethought.studies.report import write_outputs
from forethought.studies.report.findings import Findings
from forethought.studies.running import Results, run_study
from forethought.studies.store import Store
from tests.studies.chance import share_called_different
from tests.studies.inline import Inline


@pytest.fixture(scope="module")
def xor(tmp_path_factory):
    plan = plan_study(
        "neurons", vary={"hidden": "0,1,2,4,8"}, settings={"task": "xor"}, seeds="1-20", steps=5000
    )
    with Store(run_study(plan, tmp_path_factory.mktemp("xor"), Inline()).folder) as store:
        yield store


def test_a_stalled_run_has_failed(xor):
    never, mostly = (group_of(xor, hidden=hidden) for hidden in (0, 2))
    assert (never.successes, mostly.successes) == (0, 16)
    assert mostly.survival.y[-1] == pytest.approx(4 / 20)
    findings = Findings(xor)
    assert findings.overview().rows[0][-2:] == ["over 5,000", "20 stalled"]
    for table, p in zip(findings.comparisons(), ["1.5e-07", "1.2e-07"], strict=True):
        (row,) = (row for row in table.rows if row[:2] == ["hidden=2", "hidden=0"])
        assert (row[2], row[-1]) == (p, "differs")


def test_a_report_has_one_median_time(xor):
    findings = Findings(xor)
    (in_medians,) = (row[1:] for row in findings.medians().rows if row[0] == "learned_at")
    assert list(in_medians) == [row[4] for row in findings.overview().rows]


def test_five_runs_give_a_median_time_no_interval(tmp_path):
    run_study(plan_study("world", seeds="1-5", steps=10), tmp_path, Inline())
    with Store(tmp_path) as store:
        assert Findings(store).overview().rows[0][-1] == "over 10"


def test_a_metric_with_no_value_gets_no_chart(xor):
    titles = [figure.title for figure in Findings(xor).figures()]
    assert "accuracy at the end" in titles
    assert "test_accuracy at the end" not in titles


def test_a_metric_called_error_keeps_its_column(xor):
    results = Results(xor.folder)
    with results.csv.open() as file:
        header = next(csv.reader(file))
    assert len(set(header)) == len(header)
    assert all(row["error"] > 0 and row["run_error"] is None for row in results)


def test_the_extinct_stay_in_a_mean_and_a_median_without_them_says_so(tmp_path):
    plan = plan_study("world", vary={"mode": "evolution"}, seeds="1-20", steps=3000, every=50)
    results = run_study(plan, tmp_path, Inline())
    with (tmp_path / "history.csv").open() as file:
        samples = [(row["seed"], row["newborn_approach"]) for row in csv.DictReader(file)]
    last_values = {seed: float(text) for seed, text in samples if text not in ("", "nan")}
    assert sum(row["stopped"] is None for row in results) == 4
    with Store(tmp_path) as store:
        (means,) = group_of(store, mode="evolution").mean_histories(["newborn_approach"])
        figures = {figure.title: figure for figure in Findings(store).figures()}
    assert means.counts[-1] == len(last_values) == 20
    assert means.curve.y[-1] == pytest.approx(np.mean(list(last_values.values())))
    assert means.curve.y[-1] == pytest.approx(0.395, abs=0.001)
    assert "(4 of 20)" in figures["newborn_approach at the end"].picture
    assert "over 4 of 20 runs" in results.report.read_text()


@pytest.mark.parametrize(("seeds", "rates"), [(5, [1, 1]), (20, [1, 1]), (20, [0.7] * 3)])
def test_identical_settings_are_seldom_called_different(seeds, rates):
    assert 0.015 < share_called_different(600, seeds, rates) < 0.075


def test_a_real_difference_is_mostly_found():
    assert share_called_different(50, 20, [0.3, 0.9]) > 0.9


def test_a_study_of_the_first_release_has_a_report(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "fixtures/format-1/study.sqlite", tmp_path)
    with Store(tmp_path) as store:
        write_outputs(store)
        counted = sum(int(row[1]) for row in Findings(store).overview().rows)
        assert counted == len(list(Results(tmp_path))) == store.study.size
    assert "To repeat it" in Results(tmp_path).report.read_text()
