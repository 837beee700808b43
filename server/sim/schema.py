"""Checked input: the base of parameters, messages and file manifests."""

from __future__ import annotations

from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from .errors import InputError, quoted, unknown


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
        reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
        if problem["type"] == "extra_forbidden":
            return unknown(cls.field_noun, path, cls.model_fields)
        if problem["type"] == "missing":
            return InputError(f"Missing {cls.field_noun} {quoted(path)}")
        if problem["type"] == "model_type":
            reason = "should be an object with named fields"
        elif not path:
            return InputError(reason)
        subject = f"{cls.field_noun.capitalize()} {quoted(path)}" if path else "The input"
        joint = " " if reason.startswith("should") else ": "
        return InputError(f"{subject}{joint}{reason} (got {quoted(problem['input'])})")
