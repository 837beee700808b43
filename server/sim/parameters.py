"""A parameter is declared once. Forms, `--set`, URLs, validation and the docs derive from it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from .errors import InputError
from .schema import Settings

Value = bool | int | float | str


def parameter(
    default: Value,
    help: str,
    *,
    group: str,
    live: bool,
    source: Literal["literature", "ours"],
    between: tuple[float, float] | None = None,
    unit: str = "",
    labels: Mapping[str, str] | None = None,
) -> Any:
    """Declare a parameter.

    A number needs its range, `between`. `live` says that it may change in mid-run, `source` where
    its default comes from, and `labels` how the choices of a `Literal` read in a form.
    """
    low, high = between or (None, None)
    extra: dict[str, Any] = {"group": group, "live": live, "source": source, "unit": unit}
    extra["labels"] = dict(labels or {})
    return Field(default, description=help, ge=low, le=high, json_schema_extra=extra)


class Parameters(Settings):
    field_noun: ClassVar[str] = "parameter"

    @model_validator(mode="before")
    @classmethod
    def _as_people_type(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        return {
            plain_name(str(name)): value.strip().lower() if isinstance(value, str) else value
            for name, value in values.items()
        }

    @classmethod
    def declarations(cls) -> dict[str, dict[str, Any]]:
        """Each parameter as JSON Schema, with `group`, `live`, `source`, `unit` and `labels`."""
        properties: dict[str, dict[str, Any]] = cls.model_json_schema()["properties"]
        return properties

    def changed(self, changes: Mapping[str, object]) -> Self:
        return self.parse({**self.model_dump(), **changes})

    def changed_live(self, changes: Mapping[str, object]) -> Self:
        """Like `changed`, but refuses what needs a restart."""
        result = self.changed(changes)
        for name, field in type(self).model_fields.items():
            assert isinstance(field.json_schema_extra, dict)
            if getattr(result, name) != getattr(self, name) and not field.json_schema_extra["live"]:
                raise InputError(f"Parameter '{name}' cannot change in mid-run; it needs a restart")
        return result


def plain_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")
