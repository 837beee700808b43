"""The figures behind `forethought reproduce world`, against the same runs watched directly."""

import sys

import numpy as np
import pytest

from forethought import cli
from forethought.sim.world.published import Survivors, outlives
from forethought.studies.groups import group_of
from forethought.studies.store import Store
from tests.sim.world.worlds import new_world

SEEDS = range(1, 13)


def run_study(monkeypatch, folder, options):
    command = f"forethought study world --seeds 1-12 --steps 1000 --workers 1 {options}"
    monkeypatch.setattr(sys, "argv", [*command.split(), "--out", str(folder)])
    with pytest.raises(SystemExit):
        cli.main()
    return Store(folder)


def test_outliving_has_a_direction(monkeypatch, tmp_path):
    with run_study(monkeypatch, tmp_path, "--vary mode=both,random") as store:
        both, random = (group_of(store, mode=mode) for mode in ("both", "random"))
        assert outlives(both, random)[1]
        assert not outlives(random, both)[1]
        assert not outlives(both, both)[1]


def test_rates_and_means_are_those_of_the_surviving_runs(monkeypatch, tmp_path):
    with run_study(monkeypatch, tmp_path, "--set mode=evolution --every 500") as store:
        survivors = Survivors(store)
    rates, means = [], []
    for seed in SEEDS:
        world = new_world(seed, mode="evolution")
        world.advance(500)
        before = world.metrics()
        world.advance(500)
        if not world.stopped:
            gain = {name: now - before[name] for name, now in world.metrics().items()}
            rates.append(gain["flips_grass_action"] / gain["flips_neutral"])
            means.append(before["value_grass"] + gain["value_grass"] / 2)
    assert 0 < len(rates) < len(SEEDS)
    assert survivors.rate("grass_action", 500, 1000) == pytest.approx(np.array(rates))
    assert survivors.mean("value_grass", 500, 1000) == pytest.approx(np.array(means))
