"""Reads a user's class, and makes of it a class that follows the protocol."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from typing import Any, Literal, cast, get_type_hints

import numpy as np
from pydantic import create_model

from ..sim import model as protocol
from ..sim import parameters
from ..sim.errors import InputError
from ..sim.model import ANY_STOP, Model, Outcome
from ..sim.parameters import Parameters, Value, plain_name
from ..sim.schema import Schema
from .adapter import Adapter, EmptyModel
from .mistakes import ModelError
from .source import Source
from .user_model import Parameter, UserModel, Variant

MOST_CHARTED = 6
# Addresses, commands and `forethought.study` have these beside a model's parameters.
_TAKEN = {"at", "every", "out", "patterns", "random", "reading", "replay", "scheduler", "seeds"}
_TAKEN |= {"steps", "vary", "watch", "workers"}
_SETTINGS = ("step_name", "default_steps", "default_speed", "outcome", "title")


def adapt(user_class: type[UserModel], name: str, base: type[Model[Any]] | None) -> type[Adapter]:
    """It builds the model once, to learn its metrics and which parameters `setup` reads."""
    _check_methods(user_class)
    base = base or EmptyModel
    members = dict(inspect.getmembers(user_class))
    order = [key for each in reversed(user_class.__mro__) for key in vars(each)]
    declared = [members[key] for key in dict.fromkeys(order) if isinstance(members[key], Parameter)]
    source = Source(user_class)
    draw = (
        getattr(user_class.draw, "__code__", None)
        if user_class.draw is not UserModel.draw
        else None
    )
    codes = [function.__code__ for function in source.functions] + [draw] * bool(draw)
    question, _, summary = inspect.cleandoc(vars(user_class).get("__doc__") or "").partition("\n")
    title = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", user_class.__name__)
    attributes = {
        "name": name,
        "title": title,
        "question": question or title,
        "summary": " ".join(summary.split()),
        "order": Model.order,
        "source": source.digest,
        "user_class": user_class,
        "user_source": source,
        "user_files": frozenset(code.co_filename for code in codes if code),
        "user_parameters": declared,
        "parameter_type": _parameter_type(user_class, declared, base.parameter_type, set()),
        **{
            key: members[key]
            for key in _SETTINGS
            if not isinstance(members.get(key), Parameter | None)
        },
        **{
            key: _action(each) for key, each in members.items() if getattr(each, "is_action", False)
        },
    }
    adapted: Any = type(user_class.__name__, (Adapter, base), attributes)
    trial = _Trial(adapted)
    adapted.parameter_type = _parameter_type(user_class, declared, base.parameter_type, trial.read)
    adapted.added_metrics = trial.metrics
    if twice := {*base.metric_help, "step", "seed"} & set(trial.metrics):
        raise ModelError(f"The metric name '{min(twice)}' is taken; choose another")
    helps = getattr(user_class, "metric_help", {})
    adapted.metric_help = {**base.metric_help, **{key: helps.get(key, "") for key in trial.metrics}}
    if not isinstance(members.get("outcome"), Outcome):
        adapted.outcome = _outcome(user_class, base, trial.metrics)
    return adapted  # type: ignore[no-any-return]


class _Trial:
    def __init__(self, adapted: type[Adapter]) -> None:
        read: set[str] = set()

        class Noting(dict[str, Value]):
            def __getitem__(self, name: str) -> Value:
                read.add(name)
                return super().__getitem__(name)

        class Watched(adapted):  # type: ignore[misc, valid-type]
            def _values(self) -> Noting:
                return Noting(super()._values())

            def _note_stop(self) -> None:
                pass

        model = Watched(adapted.parameter_type(), 0, {})
        self.read = set(read)
        self.metrics = list(model.user_metrics())


def _check_methods(user_class: type[UserModel]) -> None:
    title = user_class.__name__
    if user_class.__init__ is not object.__init__:
        raise ModelError(f"{title} should make its state in setup(self), not in __init__")
    if user_class.step is not UserModel.step:
        raise ModelError(f"In {title}, 'step' is the number of the step; a step is update(self)")
    if user_class.update is UserModel.update and not issubclass(user_class, Variant):
        raise ModelError(f"{title} needs a method update(self), which makes one step")


def _parameter_type(
    user_class: type, declared: list[Parameter], base: type[Parameters], read_in_setup: set[str]
) -> type[Parameters]:
    fields: dict[str, Any] = {}
    annotations = {
        k: v for c in user_class.__mro__[::-1] for k, v in inspect.get_annotations(c).items()
    }
    for each in declared:
        name = plain_name(each.name)
        is_taken = name in {*_TAKEN, *fields, *base.model_fields, *dir(Parameters), *dir(Variant)}
        if is_taken or name.startswith("_"):
            raise ModelError(f"The parameter name '{each.name}' is taken; choose another")
        live = each.name not in read_in_setup if each.live is None else each.live
        fields[name] = _field(each, annotations.get(each.name), live, user_class.__name__)
    made: type[Parameters] = create_model("Parameters", __base__=base, **fields)
    try:
        made.parse({name: field.default for name, (_, field) in fields.items()})
    except InputError as error:
        raise ModelError(f"A default is not allowed. {error}") from None
    return made


def _field(declared: Parameter, annotation: object, live: bool, group: str) -> tuple[Any, Any]:
    default, labels = (
        declared.default,
        {c.lower(): c for c in declared.choices or () if not c.islower()},
    )
    default = default.item() if isinstance(default, np.generic) else default
    between, kind = declared.between, cast(Any, type(default))
    if kind is int and (annotation in (float, "float") or any(end % 1 for end in between or ())):
        kind = float
    if declared.choices:
        kind, default = Literal[*(c.lower() for c in declared.choices)], str(default).lower()
    elif kind not in (bool, int, float):
        raise ModelError(
            f"'{declared.name}' should be a number, a bool, or a word with choices=[…]"
        )
    elif kind is not bool and not between:
        raise ModelError(f"'{declared.name}' needs its range, such as between=(0, 100)")
    elif kind is float:
        default = float(default)
    return kind, parameters.parameter(
        default,
        declared.help or declared.name,
        group=group,
        live=live,
        source="ours",
        between=between,
        unit=declared.unit,
        labels=labels,
    )


def _action(method: Callable[..., Any]) -> Callable[[Adapter, Schema], None]:
    if hasattr(Adapter, name := method.__name__):
        raise ModelError(f"The action name '{name}' is taken; choose another")
    hints = get_type_hints(method)
    fields: dict[str, Any] = {
        each.name: (
            hints.get(each.name, float),
            ... if each.default is each.empty else each.default,
        )
        for each in list(inspect.signature(method).parameters.values())[1:]
    }

    def act(self: Adapter, request: Schema) -> None:
        self.user_action(name, dict(request))

    act.__annotations__ = {"request": create_model(name, __base__=Schema, **fields)}
    return protocol.action(act)


def _outcome(user_class: type[UserModel], base: type[Model[Any]], metrics: list[str]) -> Outcome:
    if base is not EmptyModel:
        return base.outcome._replace(metrics=[*metrics[:MOST_CHARTED], *base.outcome.metrics])
    event = None if user_class.stopped is UserModel.stopped else ANY_STOP
    return Outcome(event, True, "the stop", "stopped", metrics[:MOST_CHARTED])
