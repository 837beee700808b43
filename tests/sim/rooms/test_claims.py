"""What `forethought reproduce rooms` prints, against the same runs watched directly."""

import sys
from contextlib import ExitStack

import pytest

from forethought import cli
from forethought.sim.rooms import published
from forethought.studies.dispatch import dispatch
from forethought.studies.plan import plan_study
from forethought.studies.store import Store
from tests.sim.rooms.populations import evolved
from tests.studies.inline import Inline


def test_the_claims_give_the_figures_of_the_runs(monkeypatch, tmp_path):
    monkeypatch.setattr(published, "SEEDS", "1")
    command = ["forethought", "reproduce", "rooms", "--workers", "1", "--out", str(tmp_path)]
    monkeypatch.setattr(sys, "argv", command)
    with pytest.raises(SystemExit):
        cli.main()
    with ExitStack() as stack:
        stores = {
            name: stack.enter_context(Store(tmp_path / name)) for name in published.studies(True)
        }
        ours = {claim.statement: claim.ours for claim in published.claims(stores)}

    def alone(value, digits=0):
        text = f"{round(value, digits):,g}"
        return f"median {text} ({text} to {text})"

    def solved_at(*names):
        model = evolved(0, seed=1, stop="target")
        while min(model.metrics()[name] for name in names) < 0.95:
            model.advance(2)
        return model.clock

    concrete, intro = solved_at(*published.CONCRETE), solved_at("population_intro")
    assert evolved(concrete, seed=1).metrics()["population_intro"] < 0.75
    model = evolved(13_000, seed=1, stop="target")
    lobectomised = evolved(5000, seed=1, lobectomy=True, stop="source")
    assert ours == {
        "generations for the reward and punishment rooms: at most 1,000": alone(concrete),
        "the intro room is then still under 75%, in 90% of runs": "1 of 1",
        "the intro room takes at least 5 times as long": alone(intro / concrete, 1),
        "95% in every room within 13,000 generations, in 97% of runs": "1 of 1",
        "generations to get there: at most 1,300": alone(model.clock),
        "units in a network: at most 30": alone(model.metrics()["units"]),
        "the champion is perfect in unseen mazes, in 90% of runs": "1 of 1",
        "control: solves the reward and punishment rooms, in 95% of runs": "1 of 1",
        "control: fails the intro room": "never above 50%",
        "control: at most 4 units": alone(lobectomised.metrics()["units"]),
    }


def test_the_claims_notice_a_story_that_runs_backwards(tmp_path):
    settings = {"small_reward": 10, "small_punishment": 10}
    plan = plan_study("rooms", settings=settings, seeds="3", steps=300, every=1)
    with Store(tmp_path, plan) as store:
        list(dispatch(store, Inline()))
        order = list(published.claims({"intact": store, "control": store}))[:3]
    assert not any(claim.holds for claim in order)
