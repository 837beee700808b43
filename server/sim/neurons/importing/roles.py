"""What each column is for: as the user chose, or else as is usual."""

from __future__ import annotations

import re
from typing import get_args

from ...errors import InputError, unknown
from ..patterns import MAX_CATEGORIES, MAX_TARGETS
from .columns import Column, Role
from .options import Options
from .words import GAPS, plain

TRAINING_WORDS = {"train", "training", "addestramento", "allenamento", "обучение", "обучающая"}
TESTING_WORDS = {"test", "testing", "val", "validation", "validazione", "verifica"}
TESTING_WORDS |= {"тест", "тестовая"}

_COUNTER = re.compile(
    r"|id([ _].+)?|.+[ _]id|(?-i:.*[a-z]I[Dd])|index|idx|row|no?\.?|nr\.?|n°|#|№( п/п)?|номер"
    r"|unnamed: 0",
    re.I,
)
_NAME = re.compile(r"names?|nome|имя|название", re.I)


def assign_roles(columns: list[Column], options: Options) -> None:
    _settle_words(columns, options)
    chosen: dict[str, Role] = {}
    for role in get_args(Role):
        for column in _find_columns(columns, getattr(options, role)):
            if chosen.setdefault(column.letter, role) != role:
                raise InputError(
                    f"Column {column.letter} is in '{chosen[column.letter]}' and '{role}'"
                )
    for column in columns:
        column.role = chosen.get(column.letter) or _guess_role(column, columns)
    free = [
        column
        for column in columns
        if column.letter not in chosen and column.role in ("inputs", "names")
        if not column.overflow
    ]
    if free and not options.target:
        learnable = [column for column in free if _could_be_a_target(column)]
        (learnable if len(learnable) > 1 else free)[-1].role = "target"
    if not any(column.role == "inputs" for column in columns):
        for column in free:
            if column.role == "names" and column.numbers is not None:
                column.role = "inputs"


def _settle_words(columns: list[Column], options: Options) -> None:
    classes, gaps, cased = (
        {column.letter for column in _find_columns(columns, names)}
        for names in (options.na_is_class, options.na_is_gap, options.match_case)
    )
    for column in columns:
        if column.numbers is not None:
            continue
        column.match_case = column.letter in cased or _differs_in_case_alone(column)
        if column.letter in classes or (column.letter not in gaps and _holds_codes(column)):
            column.na_is_class = True
            column.find_gaps()


def _differs_in_case_alone(column: Column) -> bool:
    """Such as AA, Aa and aa, which would be one class and tell nothing."""
    return len(column.words) == 1 and len(set(column.spellings) - GAPS) > 1


def _holds_codes(column: Column) -> bool:
    """NA is a class among EU and AS, and so is - beside +."""
    cells = set(column.spellings) - {""}
    are_codes = len(cells) > 1 and all(re.fullmatch("[A-Z]{2}", cell) for cell in cells)
    return are_codes or cells == {"+", "-"}


def _guess_role(column: Column, columns: list[Column]) -> Role:
    if column.overflow:
        return "inputs"  # Which is refused, until the user leaves it out or mends the row.
    if column.numbers is None and column.words and column.words <= TRAINING_WORDS | TESTING_WORDS:
        return "tests"
    if column.gaps.mean() > 0.5:
        return "ignore"
    if column.numbers is not None:
        is_counter = column.title is not None and _COUNTER.fullmatch(column.title)
        distinct = is_counter and len(column.spellings) == len(column.cells)
        return "names" if distinct and column is columns[0] else "inputs"
    if _hardly_repeats(column) or _NAME.fullmatch(column.name):
        return "names"
    return "ignore" if len(column.words) > MAX_CATEGORIES else "inputs"


def _hardly_repeats(column: Column) -> bool:
    return len(column.words) > max(2, 0.8 * (~column.gaps).sum())


def _could_be_a_target(column: Column) -> bool:
    if column.numbers is not None:
        return True
    return len(column.words) <= MAX_TARGETS and not _hardly_repeats(column)


def _find_columns(columns: list[Column], wanted: str) -> list[Column]:
    """By title, letter or number, with commas between them. `[C]` can only be a letter."""
    known: dict[str, Column] = {}
    for number, column in enumerate(columns, 1):
        known |= dict.fromkeys([str(number), column.letter.lower()], column)
    known |= {plain(column.name): column for column in reversed(columns)}
    known |= {f"[{column.letter.lower()}]": column for column in columns}
    names = [plain(wanted)] if plain(wanted) in known else map(plain, wanted.split(","))
    found = []
    for name in filter(None, names):
        if name not in known:
            raise unknown("column", name, [plain(column.name) for column in columns[:20]])
        found.append(known[name])
    return found
