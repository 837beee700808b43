"""Plans a study for whoever started the program, who may name code and a folder."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..runs.registry import admit
from ..sim.errors import InputError
from .plan import Study, plan_study
from .store import Store

if TYPE_CHECKING:
    from ..runs.registry import ModelSource


def plan_for_folder(
    out: Path, model: ModelSource, *, reading: Mapping[str, object] | None, **request: Any
) -> Study:
    """A study that began under the former defaults for reading its table resumes under them."""
    name = admit(model).name
    if not isinstance(model, type) and os.fspath(model).lower().endswith(".py"):
        request["file"] = os.fspath(model)
    plan = plan_study(name, reading=reading, **request)
    if plan.table is None:
        return plan
    with suppress(InputError), Store(out) as store:
        begun = store.study
        if begun.table != plan.table and _corrections(begun) == _corrections(plan):
            options = {**plan.model_class.table_former_options, **(reading or {})}
            former = plan_study(name, reading=options, **request)
            return former if former.table == begun.table else plan
    return plan


def _corrections(study: Study) -> set[str]:
    return set(study.table_options[2:])  # After --patterns FILE.
