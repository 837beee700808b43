"""How a user corrects the reading of a table."""

from __future__ import annotations

from typing import ClassVar, Literal

from pydantic import Field

from ...parameters import Parameters


class Options(Parameters):
    field_noun: ClassVar[str] = "reading option"

    target: str = Field("", description="The columns to predict; by default the last")
    inputs: str = Field("", description="Columns to use as inputs, though they look like names")
    names: str = Field("", description="The column that names the rows")
    ignore: str = Field("", description="Columns to leave out")
    tests: str = Field("", description="The column in which test, yes or 1 marks a row for testing")
    na_is_class: str = Field("", description="Columns of words in which NA or ? is a class")
    na_is_gap: str = Field("", description="Columns in which NA is a gap, though among EU and AS")
    match_case: str = Field("", description="Columns in which AA and Aa are different classes")
    target_kind: Literal["auto", "classes", "quantity"] = Field(
        "auto", description="Whether numbers in a target are labels or amounts"
    )
    test_share: float = Field(
        0.25,
        ge=0,
        le=0.9,
        description="The share of each class to test on; unless set, none under 50 rows",
    )
    scale_by: Literal["training", "all"] = Field(
        "training", description="The rows whose range an amount is scaled to"
    )
    sheet: str = Field("", description="A workbook's sheet; by default the first with a table")
    header: Literal["auto", "yes", "no"] = Field(
        "auto", description="Whether the table's first row names the columns"
    )
    first_row: int = Field(
        0, ge=0, description="The row at which the table starts; 0 skips any title"
    )
    separator: Literal["auto", "comma", "semicolon", "tab", "bar", "space"] = Field(
        "auto", description="What stands between cells"
    )
    decimal: Literal["auto", "point", "comma"] = Field("auto", description="The decimal mark")
    encoding: Literal["auto", "utf-8", "utf-16", "windows-1251", "windows-1252"] = Field(
        "auto", description="The character set"
    )
