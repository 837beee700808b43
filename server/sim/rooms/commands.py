"""`forethought mind`. Heavy imports wait, so that --help is instant."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..errors import InputError

if TYPE_CHECKING:
    from .reading.agent import Agent


def mind(
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="A ROOMS save; by default our champion.")
    ] = None,
    maze: Annotated[int | None, Option(metavar="N", help="One of the 48 mazes.")] = None,
    start: Annotated[str | None, Option(metavar="ROOM", help="The room to start in.")] = None,
    strategy: Annotated[
        bool, Option("--strategy", help="Also print its whole strategy as a decision tree.")
    ] = False,
) -> None:
    """Print what a ROOMS agent asks, recalls and does."""
    from .reading.printing import print_mind

    print_mind(_best_agents(file) if file else None, maze, start, strategy)


def _best_agents(file: Path) -> list[tuple[str, Agent]]:
    from ...formats import save_file
    from ...formats.csv_export import run_labels
    from .model import Rooms
    from .reading.agent import Agent
    from .reading.printing import title_of

    experiment = save_file.read_file(file).experiment
    if not isinstance(experiment.model, Rooms):
        raise InputError(f"{file} holds a run of '{experiment.model.name}', not of 'rooms'")
    agents = [Agent.parse(run.model.ask("best_agent", {})) for run in experiment.runs]
    return list(zip(map(title_of, agents, run_labels(experiment)), agents, strict=True))
