"""What `forethought reproduce rooms` prints, against the same runs watched directly."""

import sys
from contextlib import ExitStack

import pytest

from forethought import cli
from forethought.sim.rooms import published
from forethought.studies.store import Store
from tests.sim.rooms.populations import evolved


def test_the_claims_give_the_figures_of_the_runs(monkeypatch, tmp_path):
    monkeypatch.setattr(published, "SEEDS", "3")
    command = ["forethought", "reproduce", "rooms", "--workers", "1", "--out", str(tmp_path)]
    monkeypatch.setattr(sys, "argv", command)
    with pytest.raises(SystemExit):
        cli.main()
    with ExitStack() as stack:
        stores = {
            name: stack.enter_context(Store(tmp_path / name)) for name in published.studies(True)
        }
        ours = {claim.statement: claim.ours for claim in published.claims(stores)}

    def alone(value):
        return f"median {value:,.0f} ({value:,.0f} to {value:,.0f})"

    def solved_at(*names, **settings):
        model = evolved(0, seed=3, **settings)
        while min(model.metrics()[name] for name in names) < 0.95:
            model.advance(1)
        return model.clock

    concrete = solved_at(*published.CONCRETE)
    assert ours["generations for the reward and punishment rooms"] == alone(concrete)
    lag = solved_at("population_intro", **published.HALVED) / solved_at(
        *published.CONCRETE, **published.HALVED
    )
    assert ours["the same, with the small exits worth ±5"] == f"{round(lag, 1):g} times as long"
    model = evolved(10_000, seed=3, stop="target")
    assert ours["generations to get there"] == alone(model.clock)
    assert ours["units in a network"] == alone(model.metrics()["units"])
    assert ours["champions perfect in unseen mazes"] == "1 of 1"
    assert ours["control: fails the intro room"] == "never above 50%"
    lobectomised = evolved(5000, seed=3, lobectomy=True, stop="source")
    assert ours["control: at most 5 units"] == alone(lobectomised.metrics()["units"])
