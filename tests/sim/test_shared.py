"""Arithmetic, random numbers, parameters and the kernel cache."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from forethought.sim import arithmetic, randomness
from forethought.sim.errors import InputError
from forethought.sim.typed_numbers import read_number
from tests import typed_numbers
from tests.toy import ToyParameters


@given(st.floats(-40, 40))
def test_exp_agrees_with_the_library(x):
    assert arithmetic.exp(x) == pytest.approx(math.exp(x), rel=1e-12, abs=0)


@given(st.floats(1e-300, 1e300))
def test_log_agrees_with_the_library(x):
    assert arithmetic.log(x) == pytest.approx(math.log(x), rel=1e-12, abs=0)


def test_bits_are_splitmix64():
    generator = np.array([1234567], np.uint64)
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [randomness.bits(generator) for _ in published] == published


@pytest.mark.parametrize(
    ("draw", "mean", "deviation"),
    [
        (randomness.uniform, 0.5, math.sqrt(1 / 12)),
        (randomness.normal, 0, 1),
        (lambda generator: randomness.below(generator, 6), 2.5, math.sqrt(35 / 12)),
        (lambda generator: randomness.misses(generator, 0.1), 9, math.sqrt(90)),
    ],
)
def test_draws_follow_their_distributions(draw, mean, deviation):
    generator = randomness.stream(1, "test")
    sample = np.array([draw(generator) for _ in range(40_000)])
    assert sample.mean() == pytest.approx(mean, abs=4 * deviation / 200)
    assert sample.std() == pytest.approx(deviation, rel=0.03)


def test_certain_and_impossible_events():
    generator = randomness.stream(1, "test")
    assert randomness.misses(generator, 1.0) == 0
    assert randomness.misses(generator, 0.0) == randomness.NEVER


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"strid": 2}, "Unknown parameter 'strid'; did you mean 'stride'?"),
        ({"stride": 10}, "Parameter 'stride' should be at most 9 (got 10)"),
        ({"stride": "nan"}, "Parameter 'stride' should be a whole number"),
    ],
)
def test_a_bad_parameter_is_named(values, message):
    with pytest.raises(InputError) as refusal:
        ToyParameters.parse(values)
    assert str(refusal.value).startswith(message)


@pytest.mark.parametrize(("text", "wanted", "expected"), typed_numbers.CASES)
def test_a_typed_number_is_read_or_refused(text, wanted, expected):
    if isinstance(expected, str):
        with pytest.raises(ValueError, match=expected):
            read_number(text, **wanted)
    else:
        assert read_number(text, **wanted) == expected


def test_parameters_follow_the_rule_for_typed_numbers():
    assert ToyParameters.parse({"wall": "1,500"}).wall == 1500
    with pytest.raises(InputError, match="'wall' could be 2000 or 2; write one of those"):
        ToyParameters.parse({"wall": "2.000"})


def test_only_live_parameters_change_in_mid_run():
    assert ToyParameters().changed_live({" Stride": " 3 ", "start": 0}).stride == 3
    with pytest.raises(InputError, match="'start' cannot change in mid-run"):
        ToyParameters().changed_live({"start": 1})


def test_a_change_to_a_callee_in_another_file_recompiles(tmp_path):
    header = "from forethought.sim.compiling import kernel, subroutine\n"
    caller = "from callee import value\n@kernel\ndef twice(): return 2 * value()\nprint(twice())"
    (tmp_path / "caller.py").write_text(header + caller)

    def result_with(value):
        (tmp_path / "callee.py").write_text(f"{header}@subroutine\ndef value(): return {value}")
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return int(subprocess.check_output([sys.executable, "-B", tmp_path / "caller.py"], env=env))

    assert result_with(1) == 2
    assert list((tmp_path / "cache").rglob("*.kernel"))
    assert result_with(2) == 4


def test_the_package_refuses_another_name(pytestconfig):
    command = [sys.executable, "-c", "import server"]
    result = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert "Import this package as 'forethought'" in result.stderr
