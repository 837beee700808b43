import subprocess
import sys

import pytest
from hypothesis import settings

from forethought.runs import checkpoints
from forethought.runs.registry import MODELS
from tests import toy

# Seeded, so that a failure repeats; no deadline, since a first call may compile.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Or every test process, and every server that they start, would compile the same kernels."""
    if session.config.getoption("numprocesses"):
        command = [sys.executable, "-m", "forethought.live.warm_up"]
        for compiler in [subprocess.Popen([*command, name]) for name in MODELS]:
            compiler.wait()


@pytest.fixture(scope="module")
def toy_model():
    """Registers the toy as a further model."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(MODELS, "toy", toy.Toy)
        yield toy.Toy


@pytest.fixture(scope="module")
def eager_checkpoints():
    """Short runs work too little to earn any."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checkpoints, "LEAST_WORK_SECONDS", 0)
        patch.setattr(checkpoints, "WORK_SECONDS_PER_BYTE", 0)
        yield
