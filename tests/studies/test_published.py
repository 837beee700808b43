"""The published claims hold, and cut short, their studies no longer support them."""

import sys
from contextlib import ExitStack

import pytest

from forethought import cli
from forethought.runs.registry import MODELS
from forethought.studies.dispatch import dispatch
from forethought.studies.published import publication
from forethought.studies.store import Store
from tests.studies.inline import Inline

# For each model: how many claims it has, and those that its page in the manual gives as missed.
CLAIMS = {
    # This holds on all of the seeds, but fails on one of the five quick ones.
    "rooms": (10, ["the intro room is then still under 75%, in 90% of runs"]),
    "world": (
        29,
        [
            "hunted: both outlives learning",
            "harsh: Baldwin: at first, adults do it better than newborns",
            "harsh: Baldwin: first, the values for grass are kept best",
            "harsh: shielding: flight is kept, while fear drifts",
            "slow: Baldwin: first, the values for grass are kept best",
            "slow: Baldwin: later, the actions for grass are kept best",
            "slow: shielding: flight is kept, while fear drifts",
            "hunted: Baldwin: going for grass becomes inborn",
            "hunted: Baldwin: first, the values for grass are kept best",
            "hunted: Baldwin: later, the actions for grass are kept best",
            "hunted: shielding: flight is kept, while fear drifts",
            # These two hold at full size, and the quick runs miss each by a point.
            "hunted: at first, adults lead by 10 points in fleeing",
            "hunted: inborn flight reaches 55%",
        ],
    ),
    "crypsis": (4, []),
    "neurons": (10, []),
}


@pytest.mark.parametrize("model", list(CLAIMS))
def test_the_claims_hold_but_for_the_documented_misses(model, tmp_path):
    published = publication(model)
    with ExitStack() as stack:
        stores = {}
        # None of the neuron lab's ten quick seeds happens to stall on the ridge.
        for name, plan in published.studies(quick=model != "neurons").items():
            if name != "ecologies":  # A map to look at, on which no claim rests.
                stores[name] = stack.enter_context(Store(tmp_path / name, plan))
                list(dispatch(stores[name], Inline()))
        claims = list(published.claims(stores))
    missed = [claim.statement for claim in claims if not claim.holds]
    assert (len(claims), missed) == CLAIMS[model]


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
