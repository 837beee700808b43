"""The kernels against the twin. Each tick starts from their state, so rounding cannot grow."""

import numpy as np
import pytest

from tests.sim.crypsis import twin
from tests.sim.crypsis.habitats import new_crypsis


def numbers(creatures):
    names = ("x", "y", "safety", "exposure", "alive", "age", "matched", "eaten")
    return [
        [np.cos(c.angle), np.sin(c.angle), *(getattr(c, name) for name in names)] for c in creatures
    ]


def berries(plots):
    return [[plot.wait, *(plot.berry or (-1, -1))] for plot in plots.values()]


@pytest.mark.parametrize(
    "settings",
    [
        {"population": 37, "predation": 0.1, "grounds": 5, "patch_size": 8},
        {"population": 20, "generations": 30, "hidden": 8, "regrowth": 1},
    ],
)
def test_a_life_goes_as_in_the_twin(settings):
    model = new_crypsis(3, **settings)
    ground = model.habitat.ground
    for _ in range(120):
        creatures, plots = twin.creatures_of(model), twin.plots_of(model)
        generator = model.habitat.generator.copy()
        sensed = twin.tick(generator, ground, plots, creatures, model.parameters)

        watched = max(sensed)
        portrait = model.ask("creature", {"creature": watched})
        hidden, motors = twin.think(creatures[watched].weights, sensed[watched])
        for name, expected in {
            "senses": sensed[watched],
            "hidden": hidden,
            "motors": motors,
        }.items():
            np.testing.assert_allclose(portrait[name], expected, atol=1e-4)

        model.advance(1)
        np.testing.assert_allclose(numbers(twin.creatures_of(model)), numbers(creatures), atol=1e-4)
        np.testing.assert_allclose(berries(twin.plots_of(model)), berries(plots), atol=1e-4)
        assert model.habitat.generator == generator
    assert model.bodies.eaten.any()
    assert not model.bodies.alive.all()


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"crossover": 0.6, "hidden": 8, "parents": 0.01, "mutation_size": 4, "mutation_rate": 1},
        {"crossover": 1, "colour_mutation_rate": 1, "colour_mutation_size": 0.5},
        {"selection": "survival", "life": 40},
        {"selection": "survival", "predation": 1, "population": 5, "life": 600},
    ],
)
def test_a_generation_ends_as_in_the_twin(settings):
    model = new_crypsis(2, **settings)
    model.advance(model.ticks_per_step - 1)
    elders, state = twin.creatures_of(model), model.export_state()
    twin.tick(
        state["life_generator"], state["ground"], twin.plots_of(model), elders, model.parameters
    )
    parents, colours, weights = twin.breed(state["breeding_generator"], elders, model.parameters)
    model.advance(1)

    assert model.pedigree.parent.tolist() == parents
    np.testing.assert_allclose(model.genomes.colour, colours, atol=1e-6)
    np.testing.assert_allclose(model.genomes.weights.reshape(weights.shape), weights, atol=1e-5)
    for child, parent in zip(twin.creatures_of(model), parents, strict=True):
        assert np.hypot(child.x - elders[parent].x, child.y - elders[parent].y) < 1.001
        assert (child.alive, child.age, child.eaten, child.safety) == (1, 0, 0, 1)
    expected = {
        "contrast": np.mean([elder.exposure / elder.age for elder in elders]),
        "fitness": np.mean([elder.eaten for elder in elders]),
        "best_fitness": max(elder.eaten for elder in elders),
        "survival": np.mean([elder.alive for elder in elders]),
        "matching": np.mean([elder.matched / elder.age for elder in elders]),
        "colour": colours.mean(),
        "colour_spread": colours.std(),
    }
    assert {name: model.metrics()[name] for name in expected} == pytest.approx(expected, abs=1e-5)
