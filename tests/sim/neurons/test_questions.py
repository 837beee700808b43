"""What a page is told, and what is exported, agrees with the network."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from forethought.sim.errors import InputError
from tests.sim.neurons import twin
from tests.sim.neurons.twin import trained


@pytest.mark.parametrize(("layer", "unit", "first"), [(1, 1, 3), (2, 0, 6)])
def test_the_written_arithmetic_is_the_update_that_was_made(layer, unit, first):
    model = trained(3, task="xor", hidden=2)
    before = model.training.weights.copy()
    model.advance(1)
    state = model.hash()
    update = model.ask("last_update", {"layer": layer, "unit": unit})
    assert model.hash() == state
    assert (update["before"] == before[first : first + 3]).all()
    assert (update["after"] == model.training.weights[first : first + 3]).all()
    assert update["net"] == pytest.approx(update["before"] @ update["sources"])
    change = update["rate"] * update["delta"] * update["sources"]
    np.testing.assert_allclose(update["after"] - update["before"], change, atol=1e-15)
    blame = sum(delta * weight for delta, weight in update["blame"])
    miss = update["pattern"]["targets"][0].item() - update["output"]
    assert update["delta"] == pytest.approx((blame if layer == 1 else miss) * update["slope"])


def test_the_error_surface_and_the_path_over_it():
    start, model = (trained(epochs, task="ridge", hidden=2) for epochs in (0, 50))
    state = model.hash()
    surface = model.ask("error_surface", {"across": 7, "up": 1})
    assert model.hash() == state
    (across, up), weights = surface["reaches"], model.training.weights.copy()
    assert surface["path"][0] == pytest.approx(start.training.weights[[7, 1]])
    assert surface["path"][-1] == pytest.approx(weights[[7, 1]])
    weights[[7, 1]] = across, -up
    assert surface["errors"][0, -1] == pytest.approx(twin.error(model, weights))


def test_the_confusion_matrix():
    model = trained(1, task="letter")
    patterns = model.patterns
    given = twin.outputs(model, model.training.weights, patterns.inputs).argmax(axis=1)
    wanted = patterns.targets.argmax(axis=1)
    assert (given != wanted).any()
    for name, rows in {"training": ~patterns.testing, "testing": patterns.testing}.items():
        expected = confusion_matrix(wanted[rows], given[rows], labels=range(3))
        assert (model.ask("answers", {})[name] == expected).all()


@pytest.mark.parametrize(
    ("query", "arguments"),
    [
        ("last_update", {"layer": 2, "unit": 0}),
        ("last_update", {"layer": 1, "unit": 1}),
        ("error_surface", {"across": 0, "up": 3}),
        ("error_surface", {"across": 1, "up": 1}),
    ],
)
def test_questions_about_what_does_not_exist_are_refused(query, arguments):
    with pytest.raises(InputError):
        trained(1).ask(query, arguments)


def test_exported_weights_predict_in_the_units_of_the_table():
    rows = [f"{x},{y},{3 * x - 0.5 * y + 40}" for x in range(5, 10) for y in (100, 130, 170)]
    table = "\n".join(["x,y,price", *rows]).encode()
    model = trained(300, patterns=table, activation="linear", learning_rate=0.1, stop="never")
    header, rows = model.population()
    x, y, threshold = (dict(zip(header, row, strict=True)) for row in rows)
    assert [row["source"] for row in (x, y, threshold)] == ["x", "y", "threshold"]
    net = sum(w["weight"] * (value - w["offset"]) / w["factor"] for w, value in [(x, 20), (y, 10)])
    price = threshold["offset"] + threshold["factor"] * (net - threshold["weight"])
    assert price == pytest.approx(3 * 20 - 0.5 * 10 + 40)
