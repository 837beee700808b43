"""What a page is told of a user's model, beyond what every model says."""

from __future__ import annotations

import inspect
from typing import Any

from ..formats.payloads import describe_model
from ..own.adapter import Adapter, EmptyModel
from ..own.user_model import UserModel
from ..sim.model import Model
from ..sim.parameters import plain_name


def describe_page(model_class: type[Model[Any]]) -> dict[str, Any]:
    description: dict[str, Any] = {**describe_model(model_class), "folder": model_class.page_folder}
    if not issubclass(model_class, Adapter):
        return description
    helps = {plain_name(each.name): each.help for each in model_class.user_parameters}
    for name, text in helps.items():
        description["parameters"][name] |= {"source": "user", "description": text}
    description["own"] = {
        "isVariant": not issubclass(model_class, EmptyModel),
        "draws": model_class.user_class.draw is not UserModel.draw,
        "parameters": list(helps),
        "metrics": {name: model_class.metric_help[name] for name in model_class.added_metrics},
        "actions": _buttons(model_class.user_class),
    }
    return description


def _buttons(user_class: type[UserModel]) -> dict[str, str]:
    """The help of each action that needs no argument."""
    return {
        name: inspect.getdoc(method) or ""
        for name, method in inspect.getmembers(user_class, lambda m: hasattr(m, "is_action"))
        if all(
            p.default is not p.empty for p in [*inspect.signature(method).parameters.values()][1:]
        )
    }
