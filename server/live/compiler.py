"""Compiles in a process of its own, which takes the compiler's memory with it when it ends."""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
import threading
from pkgutil import resolve_name
from typing import Any

from ..runs.registry import find_model

# A model's name, or a kernel's with the types of its arguments.
Job = str | tuple[str, tuple[Any, ...]]


class CompilerError(RuntimeError):
    pass


class Compiler:
    """Runs one process at a time, since each takes about as much memory as the server."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._process: subprocess.Popen[bytes] | None = None
        self._in_background = False
        self._waiting = 0
        self._closed = False

    def compile(self, job: Job, *, background: bool = False) -> bool:
        """False if it was a background job that made way. The kernels it finished are kept."""
        from ..sim.kernel_cache import KernelCache

        process = self._start(background)
        try:
            kernels, errors = process.communicate(pickle.dumps(job))
        finally:
            with self._changed:
                made_way = self._closed or (background and self._waiting > 0)
                self._process = None
                self._changed.notify_all()
        if process.returncode == 0:
            KernelCache.in_memory.update(pickle.loads(kernels))
        elif not made_way:
            said = errors.decode(errors="replace")
            raise CompilerError(f"The compiler ended with status {process.returncode}\n{said}")
        return process.returncode == 0

    def close(self) -> None:
        with self._changed:
            self._closed = True
            if self._process:
                self._process.kill()

    def _start(self, background: bool) -> subprocess.Popen[bytes]:
        with self._changed:
            if background:
                self._changed.wait_for(lambda: not (self._closed or self._process or self._waiting))
            else:
                # Even if its job is the same: a priority that was lowered cannot be raised.
                if self._process and self._in_background:
                    self._process.kill()
                self._waiting += 1
                self._changed.wait_for(lambda: not (self._closed or self._process))
                self._waiting -= 1
            command = [sys.executable, "-Pm", __name__, *(["--background"] if background else [])]
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
            self._in_background = background
            return self._process


def warm_up(name: str) -> None:
    model_class = find_model(name)
    model_class(model_class.parameter_type(), 0, {}).warm_up()


def give_way() -> None:
    """Let this process have only the time that no other wants."""
    import psutil

    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))


def _carry_out_job() -> None:
    if "--background" in sys.argv:
        give_way()
    gc.set_threshold(100_000)  # The compiler makes many objects, and little garbage.
    answer = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever else is printed must not get into the answer.
    from ..sim.kernel_cache import KernelCache

    job: Job = pickle.load(sys.stdin.buffer)
    if isinstance(job, str):
        warm_up(job)
    else:
        resolve_name(job[0]).compile(job[1])
    with answer:
        pickle.dump(KernelCache.in_memory, answer)
    os._exit(0)  # Somebody waits, and taking the compiler's objects apart is slow.


if __name__ == "__main__":
    _carry_out_job()
