"""A real server in a process of its own, started the way a user would."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "forethought"]


class Server:
    def __init__(self, data_dir, *options, command=COMMAND, env=None):
        self.data_dir = Path(data_dir)
        self._arguments = [*command, "serve", "--no-browser", "--data-dir", str(data_dir), *options]
        self._env = env
        self._errors = Path(tempfile.mkstemp(suffix=".log")[1])
        self.port = 0
        self.start()

    def start(self):
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self._arguments, "--port", str(self.port)],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env=self._env,
            )
        announced = re.search(r"http://\S+:(\d+)", self.process.stdout.readline())
        assert announced, self.log
        self.port = int(announced[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(30)

    @property
    def log(self):
        return self._errors.read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()
        self._errors.unlink()


def need(found, name):
    """What was found. Without it the test is skipped, except in CI, which installs everything."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=60):
    """The first true value of `condition`. The wait is generous: kernels may be compiling."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value
