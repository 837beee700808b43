"""Which runs one study can take over from another."""

from __future__ import annotations

from collections.abc import Callable

from .plan import Study

# With a run's parameters and seed, these determine its row.
_OF_EVERY_RUN = ("model", "revision", "source", "steps", "every", "at", "table")


def difference_in_runs(old: Study, new: Study) -> str | None:
    return next((n for n in _OF_EVERY_RUN if getattr(old, n) != getattr(new, n)), None)


def difference(old: Study, new: Study) -> str | None:
    """What keeps them from sharing a folder. They may differ in seeds and in what they vary."""
    if name := difference_in_runs(old, new):
        return name
    if any(new.fixed.get(name, value) != value for name, value in old.fixed.items()):
        return "settings"
    return None


def renumbering(old: Study, new: Study) -> Callable[[int], int | None]:
    """From a run's number in the old study to its number in the new, if it has a place there."""
    names = list(new.parameters(0))

    def values(study: Study, cell: int) -> tuple[object, ...]:
        return tuple(map(study.parameters(cell).get, names))

    places = {values(new, cell): cell for cell in range(len(new.cells))}
    cells = [places.get(values(old, cell)) for cell in range(len(old.cells))]

    def renumbered(number: int) -> int | None:
        old_cell, seed = old.locate(number)
        return None if (cell := cells[old_cell]) is None else new.number_of(cell, seed)

    return renumbered
