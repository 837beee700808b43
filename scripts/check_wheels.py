"""Fails unless every pinned library has a wheel for every supported machine and Python."""

import itertools
import subprocess
import sys
from pathlib import Path

MACHINES = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
)
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# Numba left Intel Macs before it came to Python 3.14.
IMPOSSIBLE = {("x86_64-apple-darwin", "3.14")}


def main():
    pins = [line for line in Path("requirements.txt").read_text().splitlines() if "==" in line]
    for machine, python in sorted(set(itertools.product(MACHINES, PYTHONS)) - IMPOSSIBLE):
        command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary=:all:"]
        command += [f"--python-platform={machine}", f"--python-version={python}"]
        result = subprocess.run(command, input="\n".join(pins), capture_output=True, text=True)
        if result.returncode:
            sys.exit(f"Python {python} on {machine}: {result.stderr}")


if __name__ == "__main__":
    main()
