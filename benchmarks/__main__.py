"""Each model beside its peers, on one core: `python -m benchmarks [MODEL...]`."""

import subprocess
import sys

import psutil

from forethought.runs.registry import MODELS

# Children inherit this, so no peer's thread pool has a second core either.
psutil.Process().cpu_affinity(psutil.Process().cpu_affinity()[-1:])
for model in sys.argv[1:] or MODELS:
    print(f"\n{model.upper()}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{model}"], check=True)
