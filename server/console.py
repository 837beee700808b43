"""The terminal, or a notebook. Results go to standard output, all else to standard error."""

from __future__ import annotations

import sys

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeRemainingColumn,
)

# A file or a pipe has no width to wrap to.
results = Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 200)
messages = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


def progress_bar() -> Progress:
    """Not shown in a pipe or a log."""
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=messages,
        transient=True,
        disable=not (sys.stderr.isatty() or messages.is_jupyter),
    )
