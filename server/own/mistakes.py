"""An exception in a user's code, told by its line."""

from __future__ import annotations

import traceback
from collections.abc import Container
from pathlib import Path

from ..sim.errors import InputError


class ModelError(InputError):
    """The model's code is at fault, not its input."""


def mistake(error: Exception, files: Container[str]) -> ModelError:
    """At the innermost line that lies in one of these files."""
    if isinstance(error, ModelError):
        return error
    said = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno, frame.line) for frame in frames]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno, (error.text or "").strip()))
        said = f"{type(error).__name__}: {error.msg}"
    for file, number, line in reversed(places):
        if file in files:
            quoted = f" ({line})" if line else ""
            return ModelError(f"{Path(file).name}, line {number}{quoted}: {said}")
    return ModelError(said)
