"""`forethought predict`. Heavy imports wait, so that --help is instant."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ...cli.options import Corrections, reading_options, spare_input


def predict(
    file: Annotated[Path, Argument(metavar="FILE", help="A save file of the neuron lab.")],
    table: Annotated[
        Path | None,
        Argument(metavar="[TABLE]", help="New rows with the same columns; by default its own."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the CSV here instead of printing it.")
    ] = None,
    corrections: Corrections = None,
) -> None:
    """Answer a table with a trained network. Of runs side by side, the first answers."""
    from ...formats import save_file
    from ...formats.table_import import as_csv, content_of
    from ...formats.writing import check_writable, write_atomically

    for source in (file, table):
        spare_input(source, out=out)
    if out:
        check_writable(out)
    experiment = save_file.read_file(file).experiment
    experiment.arrive()
    preview: dict[str, object] = {}
    answers = experiment.model.table_answers(
        content_of(table) if table else None, reading_options(None, corrections), preview
    )
    content = as_csv(answers).encode()
    if out:
        write_atomically(out, content)
    else:
        sys.stdout.buffer.write(content)
    if preview:
        print(preview["summary"], file=sys.stderr)
