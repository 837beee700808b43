"""From the parameters and the data of a run to the patterns that it learns."""

from __future__ import annotations

import numpy as np

from ..errors import InputError, quoted
from ..state import Arrays
from .parameters import NeuronsParameters
from .patterns import Patterns
from .tasks import FUNCTIONS, Row, built_in, gathered

MAX_OWN_PATTERNS = 40
EDITING_KEYS = (*FUNCTIONS, "mammals", "letter", "shapes-distributed", "shapes-local")


def patterns_for(parameters: NeuronsParameters, data: Arrays) -> Patterns:
    if parameters.task != "table":
        patterns = built_in(parameters.task, parameters.coding)
    elif data:
        patterns = Patterns.from_data(data)
    else:
        raise InputError("The task 'table' needs a table: supply one, as with --patterns FILE")
    for edited in filter(None, parameters.own_patterns.split("~~")):
        key, *rows = edited.split("~")
        if key not in EDITING_KEYS:
            raise InputError(
                f"Parameter 'own_patterns' begins with {quoted(key)}, which should be a "
                "Boolean function, mammals, letter, shapes-distributed or shapes-local"
            )
        if key == editing_key(parameters):
            patterns = _own(rows, patterns)
    return _with_product(patterns) if parameters.product else patterns


def editing_key(parameters: NeuronsParameters) -> str | None:
    """How a set in `own_patterns` begins if it is this task's. None if it cannot be edited."""
    key = f"shapes-{parameters.coding}" if parameters.task == "shapes" else parameters.task
    return key if key in EDITING_KEYS else None


def _own(texts: list[str], original: Patterns) -> Patterns:
    if len(texts) > MAX_OWN_PATTERNS:
        raise InputError(f"Parameter 'own_patterns' holds at most {MAX_OWN_PATTERNS} patterns")
    names = original.names
    rows = [_row(text, len(names.inputs), len(names.targets)) for text in texts]
    if all(row.testing for row in rows):
        raise InputError("At least one pattern must be for training")
    return gathered(rows, names.inputs, names.targets)


def _row(text: str, inputs: int, targets: int) -> Row:
    match text.split("."):
        case [name, given, wanted, *rest] if (
            rest in ([], ["test"])
            and len(name) <= 20
            and (len(given), len(wanted)) == (inputs, targets)
            and set(given + wanted) <= {"0", "1"}
        ):
            return Row(name, list(map(int, given)), list(map(int, wanted)), bool(rest))
    raise InputError(
        f"Parameter 'own_patterns' holds {quoted(text)}, which should be NAME.INPUTS.TARGETS or "
        f"NAME.INPUTS.TARGETS.test, with up to 20 letters, then {inputs} and {targets} bits"
    )


def _with_product(patterns: Patterns) -> Patterns:
    inputs, names = patterns.inputs, patterns.names
    if len(names.inputs) < 2:
        raise InputError("Parameter 'product' needs at least two inputs to multiply")
    return patterns._replace(
        inputs=np.column_stack([inputs, inputs[:, 0] * inputs[:, 1]]),
        names=names.model_copy(update={"inputs": [*names.inputs, "×".join(names.inputs[:2])]}),
        scaling=np.insert(patterns.scaling, len(names.inputs), [0.0, 1.0], axis=0),
    )
