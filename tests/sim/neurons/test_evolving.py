"""The genetic algorithm as the trainer of the same network."""

import numpy as np
import pytest

import forethought
from tests.sim.neurons import twin
from tests.sim.neurons.twin import trained

XOR = {"task": "xor", "hidden": 3, "trainer": "evolution"}


def test_the_fittest_is_shown_and_survives():
    model = trained(task="letter", hidden=3, trainer="evolution")
    for _ in range(10):
        genomes = model.flock.genomes.copy()
        errors = [twin.error(model, genome) for genome in genomes]
        model.advance(model.ticks_per_step)
        assert model.metrics()["error"] == pytest.approx(min(errors))
        assert (model.flock.genomes == genomes[np.argmin(errors)]).all(axis=1).any()


@pytest.mark.parametrize("crossover", [0, 1])
def test_children_have_whole_units_of_the_best_fifth(crossover):
    model = trained(mutation_rate=0, crossover=crossover, **XOR)
    parents = sorted(model.flock.genomes.copy(), key=lambda genome: twin.error(model, genome))[:10]

    def units(genome):
        return [tuple(row) for layer in model.network.layers(genome) for row in layer]

    donors = {unit: rank for rank, parent in enumerate(parents) for unit in units(parent)}
    model.advance(model.ticks_per_step)
    lineages = [{donors[unit] for unit in units(child)} for child in model.flock.genomes]
    assert max(map(len, lineages)) == 1 + crossover


def test_it_trains_units_that_have_no_slope():
    steps = {"activation": "threshold", "hidden_activation": "threshold"}
    endings = [trained(500, seed=seed, **steps, **XOR).stopped for seed in range(1, 6)]
    assert endings.count("target") >= 4


def test_both_trainers_start_from_the_same_network_and_hand_it_over():
    run = forethought.run("neurons", steps=0, task="ring", hidden=4)
    evolving = trained(task="ring", hidden=4, trainer="evolution")
    assert (run.model.training.weights == evolving.training.weights).all()
    learned = run.advance(60).metrics["error"]
    assert run.change(trainer="evolution").metrics["error"] == learned
    assert run.advance(20).metrics["error"] < learned
    final = run.change(trainer="gradient").advance(5).hash
    assert run.seek(3).seek(85).hash == final
