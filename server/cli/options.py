"""Options that several commands have, and how they are read."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..runs.registry import MODELS
from ..sim.errors import InputError, quoted

ModelName = Annotated[str, Argument(metavar="MODEL", help=f"{', '.join(MODELS)}, or FILE.py")]
OwnModels = Annotated[
    list[Path] | None, Option("--load", metavar="FILE.py", help="A model of your own; repeatable.")
]
Settings = Annotated[
    list[str] | None, Option("--set", metavar="NAME=VALUE", help="Set a parameter; repeatable.")
]
Changes = Annotated[
    list[str] | None,
    Option("--at", metavar="STEP:NAME=VALUE", help="Change a live parameter then; repeatable."),
]
Steps = Annotated[
    int | None,
    Option(min=0, max=10**10, metavar="N", help="Generations, ticks or epochs to run for."),
]
SavePath = Annotated[Path | None, Option(metavar="FILE", help="Save the run when it ends.")]
CsvPath = Annotated[Path | None, Option(metavar="FILE", help="Write the metrics of each step.")]
WeightsPath = Annotated[
    Path | None, Option(metavar="FILE", help="Write the last genomes and weights as CSV.")
]
PredictionsPath = Annotated[
    Path | None, Option(metavar="FILE", help="Write the answer to each pattern as CSV.")
]
Every = Annotated[int, Option(min=1, metavar="N", help="With --csv, write every Nth step only.")]
Workers = Annotated[
    int | None, Option(min=1, metavar="N", help="Processes to use; by default one a core.")
]
SchedulerAddress = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
]
PatternsPath = Annotated[
    Path | None, Option(metavar="FILE", help="Learn from this CSV, TSV or workbook.")
]
Target = Annotated[
    str | None, Option(metavar="COLUMN", help="The column to predict; by default the last.")
]
Corrections = Annotated[
    list[str] | None,
    Option("--reading", metavar="NAME=VALUE", help="Correct how the table is read; repeatable."),
]
AsJson = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]


def spare_input(source: Path | None, **outputs: Path | None) -> None:
    for option, output in outputs.items():
        if source and output and output.resolve() == source.resolve():
            raise InputError(f"--{option} would overwrite the input file {source}")


def reading_options(target: str | None, corrections: list[str] | None) -> dict[str, str]:
    chosen = [] if target is None else [f"target={target}"]
    return assignments("--reading", [*chosen, *(corrections or ())])


def assignments(option: str, texts: list[str] | None) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in texts or ():
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"{option} needs NAME=VALUE (got {quoted(text)})")
        name = name.strip().lower().replace("-", "_")
        if pairs.setdefault(name, value) != value:
            raise InputError(f"{option} names {quoted(name)} twice, with different values")
    return pairs
