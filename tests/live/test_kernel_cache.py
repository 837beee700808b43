"""The cache survives what happens to folders, and a server leaves compiling to others."""

import os
import shutil
import subprocess
import sys

import pytest

KERNELS = """
from forethought.sim.compiling import kernel

@kernel
def double(number):
    return 2 * number
"""
MODEL = """
from kernels import double

class Tiny:
    name = "tiny"
    parameter_type = dict
    source = None

    def __init__(self, *_):
        pass

    def warm_up(self):
        double(1)
"""
# Every process, the compiler's too, gets `tiny` as its only model.
REGISTRATION = """
from forethought.runs.registry import MODELS
import tiny
MODELS.clear()
MODELS["tiny"] = tiny.Tiny
"""
COUNTING = """
from numba.core import event
from forethought.live import warm_up
from kernels import double
with event.install_recorder("numba:compile") as recorder:
    {}
print(len(recorder.buffer) > 0)
"""
AS_A_SERVER = "warm_up.compile_elsewhere(); warm_up.prepare('tiny')"


@pytest.fixture
def sources(tmp_path):
    folder = tmp_path / "build"
    folder.mkdir()
    for name, text in {"kernels": KERNELS, "tiny": MODEL, "sitecustomize": REGISTRATION}.items():
        (folder / f"{name}.py").write_text(text)
    return folder


def compiles(sources, statement="assert double(21) == 42", **variables):
    """Whether a new process, with its cache among its sources, has to run the compiler itself."""
    env = os.environ | {"PYTHONPATH": str(sources), "NUMBA_CACHE_DIR": str(sources / "cache")}
    command = [sys.executable, "-c", COUNTING.format(statement)]
    result = subprocess.run(command, env=env | variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return {"True": True, "False": False}[result.stdout.strip()]


def test_the_cache_moves_with_its_sources_and_knows_its_cpu(sources):
    assert compiles(sources)
    moved = shutil.move(sources, sources.with_name("run"))
    assert not compiles(moved)
    assert compiles(moved, NUMBA_CPU_NAME="generic")
    assert not compiles(moved)


def test_a_server_has_damaged_kernels_compiled_elsewhere(sources):
    assert not compiles(sources, AS_A_SERVER)
    (stored,) = (sources / "cache").rglob("*.kernel")
    whole = stored.read_bytes()
    for damaged in (b"", whole[:500] + bytes(20) + whole[520:]):
        stored.write_bytes(damaged)
        assert not compiles(sources, AS_A_SERVER)
        assert stored.read_bytes() != damaged
    assert not compiles(sources)


def test_nor_does_it_compile_without_a_cache_or_what_warming_up_missed(sources):
    (sources / "cache").write_text("A file, so that no folder can be made here.")
    assert not compiles(sources, f"{AS_A_SERVER}; assert double(0.25) == 0.5")
