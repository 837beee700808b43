"""What a user subclasses. It has few names of its own, so that theirs do not collide with ours."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from ..sim.errors import InputError

if TYPE_CHECKING:
    import numpy as np

    from ..sim.parameters import Value

Method = TypeVar("Method", bound=Callable[..., Any])


@dataclass
class Parameter:
    default: Value
    help: str
    between: tuple[float, float] | None
    choices: Sequence[str] | None
    unit: str
    live: bool | None

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, model: UserModel | None, owner: type) -> Any:
        return self if model is None else model._values[self.name]

    def __set__(self, model: UserModel, value: object) -> None:
        raise InputError(
            f"'{self.name}' is a parameter, which only the person running the model may change;"
            " keep the changing value under another name"
        )


def parameter(
    default: Value,
    help: str = "",
    *,
    between: tuple[float, float] | None = None,
    choices: Sequence[str] | None = None,
    unit: str = "",
    live: bool | None = None,
) -> Any:
    """Declare a parameter. A number needs its range, `between`, and a word its `choices`.

    It can change in mid-run unless `setup` reads it. `live` overrules that.
    """
    return Parameter(default, help, between, choices, unit, live)


def action(method: Method) -> Method:
    """Mark a method as an edit, which is recorded and replayed. Annotate its arguments."""
    method.is_action = True  # type: ignore[attr-defined]
    return method


class UserModel:
    """Whatever `setup` and `update` keep on `self` is the state: arrays, numbers, lists of them.

    The first line of the docstring is the question on the model's page.
    """

    __slots__ = ("__dict__", "_model", "_values")
    _model: Any
    _values: Mapping[str, Value]

    random: np.random.Generator
    """The only source of chance that replays."""

    @property
    def step(self) -> int:
        """0 in `setup`, and 1 in the first `update`."""
        return int(self._model.step)

    @property
    def seed(self) -> int:
        return int(self._model.seed)

    def setup(self) -> None:
        """Make the state."""

    def update(self) -> None:
        """Make one step."""

    def metrics(self) -> Mapping[str, Any]:
        """Numbers to chart and to study, always under the same names."""
        return {}

    def draw(self) -> Any:
        """What the stage shows: a grid, points, lines or bars, or a list of them."""
        return None

    def stopped(self) -> str | bool | None:
        """Why the run has ended, if it has."""
        return None

    def _take_effect(self) -> None:
        """For a variant: renews what its base works out from the arrays that a hook may change."""


class Variant(UserModel):
    """A built-in model with further parameters, metrics and rules. `update` follows each step."""

    __slots__ = ()

    base: ClassVar[str]
    """The built-in model's name."""
    _unsaved_arrays: ClassVar[tuple[str, ...]] = ()
    """Those that hooks may change, though the built-in model leaves them out of its state."""

    @property
    def parameters(self) -> Any:
        """All of them, the built-in model's too, as attributes."""
        return self._model.parameters
