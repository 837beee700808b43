"""Compiled kernels on disk, each named after everything that its machine code depends on.

It stands in for Numba's cache, which watches only a kernel's own file, forgets everything when the
sources move or the folder is read-only, and fails for good on a damaged file.
"""

from __future__ import annotations

import hashlib
import inspect
import os
import pickle
import sysconfig
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import llvmlite
import numba
import numpy as np
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps
from platformdirs import user_cache_path

Signature = tuple[Any, ...]

_SHARED_FOLDER = Path(__file__).parent
# Modules of a model that its rules never import.
_ABOVE_THE_RULES = ("published", "long_runs", "commands", "variant")


class KernelCache:
    """Has the methods that a Numba dispatcher calls on its cache."""

    # What was compiled by this process or for it, so that a full disk loses nothing.
    in_memory: ClassVar[dict[Path, bytes]] = {}
    # If set, it is called in place of the compiler, and must add to `in_memory` or raise.
    on_miss: ClassVar[Callable[[str, Signature], None] | None] = None

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}:{function.__qualname__}"
        self.cache_path = cache_folder(Path(inspect.getfile(function)).parent)

    def load_overload(self, signature: Signature, context: Any) -> Any:
        path = self._path(signature, context)
        compiled = self._read(path)
        if compiled is None and KernelCache.on_miss:
            KernelCache.on_miss(self._name, signature)
            if (compiled := self._read(path)) is None:
                raise RuntimeError(f"The source of {self._name} has changed; start the server anew")
        if compiled is None:
            return None
        # All that loading needs of `context.refresh()`, which would import the whole compiler.
        rtsys.initialize(context)
        return CompileResult._rebuild(context, *pickle.loads(compiled))

    def save_overload(self, signature: Signature, result: Any) -> None:
        if result.library.has_dynamic_globals:  # Addresses that hold in this process alone.
            return
        path = self._path(signature, result.target_context)
        self.in_memory[path] = packed = zlib.compress(dumps(result._reduce()), 1)
        unfinished = path.with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                unfinished.write_bytes(packed)
                unfinished.replace(path)
            finally:
                unfinished.unlink(missing_ok=True)

    def _read(self, path: Path) -> bytes | None:
        """zlib's checksum makes a damaged file a missing one."""
        try:
            return zlib.decompress(self.in_memory.get(path) or path.read_bytes())
        except (OSError, zlib.error):
            return None

    def _path(self, signature: Signature, context: Any) -> Path:
        system_and_cpu = context.codegen().magic_tuple()
        key = repr((self._name, [str(argument) for argument in signature], system_and_cpu))
        return self.cache_path / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.kernel"


@cache
def cache_folder(source_folder: Path) -> Path:
    """A folder named after the compiler and every source that the kernels could call."""
    python = sysconfig.get_config_var("EXT_SUFFIX")  # Its version and its binary interface.
    libraries = [library.__version__ for library in (numba, llvmlite, np)]
    digest = hashlib.sha256(repr((python, libraries, numba.config.BOUNDSCHECK)).encode())
    for source in sorted(_sources_within_reach(source_folder)):
        digest.update(source.read_bytes())
    root = Path(numba.config.CACHE_DIR or user_cache_path("forethought") / "kernels")
    return root / digest.hexdigest()[:16]


def _sources_within_reach(folder: Path) -> set[Path]:
    """The shared kernels, and the sources of the model to which this folder belongs."""
    shared = {
        path
        for path in _SHARED_FOLDER.glob("*.py")
        if b"subroutine" in (text := path.read_bytes()) or b"@kernel" in text
    }
    for model in (folder, *folder.parents):
        if model.parent == _SHARED_FOLDER:
            return shared.union(p for p in model.rglob("*.py") if p.stem not in _ABOVE_THE_RULES)
    return shared.union(folder.glob("*.py"))
