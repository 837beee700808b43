"""What `draw` may return, and what the page is sent."""

import numpy as np
import pytest

import forethought as ft
from forethought.formats.packing import pack
from forethought.own.drawings import payloads_of
from forethought.own.shading import MISSING
from forethought.runs.registry import adapted


def key_of(drawing):
    payload = drawing.payload
    return [payload["classes"][code]["label"] for code in payload["codes"].ravel()]


def test_kinds_are_named_and_keep_their_colour_when_others_die_out():
    assert key_of(ft.grid([True, False], labels=["a", "A"])) == ["A", "a"]
    assert key_of(ft.grid([[2, 0]], labels={0: "none", 2: "two"})) == ["two", "none"]
    assert key_of(ft.grid(["x", "b"])) == ["x", "b"]
    assert ft.grid([2]).payload["classes"] == ft.grid([0, 1, 2]).payload["classes"][2:]
    assert ft.grid([1], colours=["red", "teal"]).payload["classes"][0]["colour"] == "teal"
    assert key_of(ft.points({"prey": ([1, 2], [3, 4]), "fox": [[0, 0]]})) == ["prey", "prey", "fox"]


def test_amounts_lie_on_a_scale_and_what_is_not_finite_is_blank():
    payload = ft.grid([10, np.nan, 20, 30, np.inf]).payload
    assert payload["codes"].tolist() == [0, MISSING, 127, 254, MISSING]
    assert (payload["scale"]["low"], payload["scale"]["high"], payload["columns"]) == (10, 30, 3)
    assert ft.grid([-5, 5], range=(0, 1)).payload["codes"].tolist() == [0, 254]


def test_a_picture_may_be_bytes_or_shares():
    for pixel in ([255, 0, 51], [1.0, 0.0, 0.2, 1.0]):
        assert ft.grid([[pixel]]).payload["rgb"].tolist() == [[[255, 0, 51]]]


@pytest.mark.parametrize("draw", [ft.grid, ft.points, ft.lines, ft.bars])
@pytest.mark.parametrize(
    "given", [[], np.empty((0, 2)), [[np.nan, None]], np.ones((3, 2), "f2"), np.eye(2, dtype=bool)]
)
def test_odd_arrays_can_be_sent(draw, given):
    assert pack(payloads_of([draw(given), None]))


def test_large_drawings_are_thinned_and_say_so():
    assert ft.grid(np.zeros((1024, 10))).payload["note"] == "5,120 of 10,240 values"
    many = np.arange(30_000)
    payload = ft.points(many, -many, values=many).payload
    assert payload["note"] == "10,000 of 30,000 points"
    assert (payload["x"] == -payload["y"]).all()
    payload = ft.lines({"a": many}).payload
    assert payload["x"].tolist() == payload["series"][0]["values"].tolist() == many[::15].tolist()


@pytest.mark.parametrize(
    ("drawing", "said"),
    [
        (lambda: ft.points([1, 2], [1]), r"line \d+ .*x has 2 values, but y has 1"),
        (lambda: ft.grid(np.zeros((2, 2, 2))), r"line \d+ .*shape \(2, 2, 2\)"),
        (lambda: ft.bars({"a": 1}, colours="#12"), r"line \d+ .*'#12' is not a colour"),
        (lambda: ft.lines({"a": "text"}), r"line \d+ .*'a' should be an array of numbers"),
        (lambda: np.zeros(3), "should return .*got ndarray"),
    ],
)
def test_a_mistake_is_named(drawing, said):
    class Drawn(ft.Model):
        def update(self):
            pass

        def draw(self):
            return drawing()

    model_class = adapted(Drawn, "drawn")
    with pytest.raises(ft.InputError, match=said):
        model_class(model_class.parameter_type(), 0, {}).frame()
