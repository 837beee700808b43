"""Loads the model in a Python file. Only whoever starts the program ever names such a file."""

from __future__ import annotations

import linecache
import re
import sys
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
    linecache.checkcache(file)
    try:
        exec(compile(text, file, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        raise mistake(error, {file}) from error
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
