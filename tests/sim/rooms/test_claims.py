"""What `forethought reproduce rooms` prints, against the same runs watched directly."""

import sys

import pytest

from forethought import cli
from forethought.studies.published import rooms
from forethought.studies.store import Store
from tests.sim.rooms.populations import evolved


def test_the_claims_give_the_figures_of_the_runs(monkeypatch, tmp_path):
    monkeypatch.setattr(rooms, "SEEDS", "3")
    command = ["forethought", "reproduce", "rooms", "--workers", "1", "--out", str(tmp_path)]
    monkeypatch.setattr(sys, "argv", command)
    with pytest.raises(SystemExit):
        cli.main()
    with Store(tmp_path / "intact") as intact, Store(tmp_path / "control") as control:
        claims = rooms.claims({"intact": intact, "control": control})
        ours = {claim.statement: claim.ours for claim in claims}

    def alone(value):
        return f"median {value:,.0f} ({value:,.0f} to {value:,.0f})"

    model = evolved(0, seed=3, stop="target")
    while min(model.metrics()[name] for name in rooms.CONCRETE) < 0.95:
        model.advance(5)
    assert ours["generations for the reward and punishment rooms"] == alone(model.clock)
    model.advance(13_000)
    assert ours["generations to get there"] == alone(model.clock)
    assert ours["units in a network"] == alone(model.metrics()["units"])
    assert ours["champions perfect in unseen mazes"] == "1 of 1"
    assert ours["control: fails the intro room"] == "never above 50%"
    lobectomised = evolved(5000, seed=3, lobectomy=True, stop="source")
    assert ours["control: a handful of units"] == alone(lobectomised.metrics()["units"])
