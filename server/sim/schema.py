"""Checked input: the base of parameters, messages and file manifests."""

from __future__ import annotations

import math
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator

from .errors import InputError, quoted, unknown
from .typed_numbers import read_number

# Pydantic's kinds of error, in a visitor's words. A kind's family is its name up to the first "_".
_PLAIN_WORDS = {
    "int": "should be a whole number",
    "float": "should be a number",
    "finite": "should be a number",
    "bool": "should be true or false",
    "string_type": "should be text",
    "list_type": "should be a list",
    "tuple_type": "should be a list",
    "dict_type": "should be an object with named fields",
    "model_type": "should be an object with named fields",
    "greater_than_equal": "should be at least {ge:,.15g}",
    "greater_than": "should be more than {gt:,.15g}",
    "less_than_equal": "should be at most {le:,.15g}",
    "less_than": "should be less than {lt:,.15g}",
    "too_long": "should have at most {max_length:,} items",
    "too_short": "should have at least {min_length:,} items",
    "string_too_long": "should have at most {max_length:,} characters",
    "string_pattern_mismatch": "should be written as its help describes",
}


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    field_noun: ClassVar[str] = "field"

    @classmethod
    def parse(cls, values: object) -> Self:
        """Check input from outside, or raise an `InputError` that names the first bad field."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise cls._explain(error.errors()[0]) from None

    @classmethod
    def _explain(cls, problem: Any) -> InputError:
        path = ".".join(str(part) for part in problem["loc"])
        kind = problem["type"]
        words = _PLAIN_WORDS.get(kind) or _PLAIN_WORDS.get(kind.partition("_")[0])
        reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
        if kind == "extra_forbidden":
            return unknown(cls.field_noun, path, cls.model_fields)
        if kind == "missing":
            return InputError(f"Missing {cls.field_noun} {quoted(path)}")
        if words:
            reason = words.format_map(problem.get("ctx", {}))
        elif not path:
            return InputError(reason)
        subject = f"{cls.field_noun.capitalize()} {quoted(path)}" if path else "The input"
        joint = " " if reason.startswith(("should", "could")) else ": "
        return InputError(f"{subject}{joint}{reason} (got {quoted(problem['input'])})")


class Settings(Schema):
    """Values that people type: in a form, an address or a command."""

    @field_validator("*", mode="before")
    @classmethod
    def _read_number(cls, value: object, info: ValidationInfo) -> object:
        field = cls.model_fields[info.field_name or ""]
        if not isinstance(value, str) or field.annotation not in (int, float):
            return value
        low = next((rule.ge for rule in field.metadata if hasattr(rule, "ge")), -math.inf)
        high = next((rule.le for rule in field.metadata if hasattr(rule, "le")), math.inf)
        return read_number(value, whole=field.annotation is int, low=low, high=high)
