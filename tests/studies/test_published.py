"""Claims follow from results: cut the published studies short, and they no longer hold."""

import sys

import pytest

from forethought import cli
from forethought.sim.registry import MODELS
from forethought.studies.published import publication


@pytest.mark.parametrize("model", list(MODELS))
def test_reproduce_reports_its_misses(model, monkeypatch, tmp_path, capsys):
    published = publication(model)
    short = {
        name: plan.model_validate(plan.model_dump() | {"steps": 3, "seeds": [(1, 2)]})
        for name, plan in published.studies(quick=True).items()
    }
    monkeypatch.setattr(published, "studies", lambda quick: short)
    monkeypatch.setattr(sys, "argv", ["forethought", "reproduce", model, "--out", str(tmp_path)])
    with pytest.raises(SystemExit) as ending:
        cli.main()
    assert not ending.value.code
    assert "MISSED" in capsys.readouterr().out
    assert all((tmp_path / name / "report.html").exists() for name in short)
