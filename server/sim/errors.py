"""The one error that users see."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches

MOST_LISTED = 12


class InputError(ValueError):
    """Bad input from a person, a link or a file. The message is one line that names the cause."""


def quoted(value: object) -> str:
    """A user's value, short enough and on one line, for a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    choices = list(known)
    near = get_close_matches(str(name)[:60].lower(), choices, n=1)
    hint = f"; choose from: {', '.join(choices) or 'none'}" * (len(choices) <= MOST_LISTED)
    if near:
        hint = f"; did you mean '{near[0]}'?"
    return InputError(f"Unknown {kind} {quoted(name)}{hint}")
