"""Loads the model in a Python file. Only whoever starts the program ever names such a file."""

from __future__ import annotations

import importlib
import linecache
import os
import re
import sys
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType

from ..sim.errors import InputError
from .mistakes import ModelError, mistake
from .user_model import UserModel


def name_of(path: Path) -> str:
    return re.sub(r"[^a-z0-9_-]", "_", path.stem.lower())


def class_in(path: Path) -> type[UserModel]:
    """The last model that the file defines, so that earlier ones may be its bases."""
    file, module = str(path.resolve()), ModuleType(f"_forethought_file_{name_of(path)}")
    try:
        text = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}") from None
    module.__file__, sys.modules[module.__name__] = file, module
    if (folder := str(Path(file).parent)) not in sys.path:
        sys.path.append(folder)  # For the modules beside it.
    linecache.checkcache()
    try:
        exec(compile(text, file, "exec", dont_inherit=True), vars(module))
    except SystemExit:
        raise ModelError(f"{path.name} ends the program as it loads") from None
    except Exception as error:
        raise mistake_in(path, error) from error
    classes = [
        each
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, UserModel)
        and each.__module__ == module.__name__
    ]
    if not classes:
        raise ModelError(f"{path.name} defines no model; it needs a subclass of forethought.Model")
    return classes[-1]


def mistake_in(path: Path, error: Exception) -> ModelError:
    """At its line in the file, or in a module beside it."""
    file = path.resolve()
    beside = [file, *file.parent.glob("*.py"), *modules_beside(path).values()]
    return mistake(error, set(map(str, beside)))


def modules_beside(path: Path) -> dict[str, Path]:
    """The files of those imported from its folder, and not from an environment that lies there."""
    folder, found = path.resolve().parent, {}
    for name, module in list(sys.modules.items()):
        top = name.partition(".")[0]
        # Not by getattr, which would wake a lazy module.
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        is_beside = str(file).startswith((f"{folder / top}.py", f"{folder / top}{os.sep}"))
        if is_beside and top not in ("forethought", "__main__"):
            found[name] = Path(str(file))
    return found


def forget_modules_beside(path: Path) -> None:
    """So that the next import reads them again."""
    for name, file in modules_beside(path).items():
        del sys.modules[name]
        # Bytecode is dated to the second, and so may outlive a quick edit.
        with suppress(OSError):
            Path(cache_from_source(str(file))).unlink()
    importlib.invalidate_caches()
