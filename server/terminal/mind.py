"""`forethought mind`: a ROOMS agent's thoughts in one trial."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path

from rich.text import Text

from ..console import results
from ..runs import save_file
from ..sim.errors import InputError
from ..sim.rooms.mazes import KINDS, MAZES
from ..sim.rooms.model import Rooms
from ..sim.rooms.reading.agent import Agent
from ..sim.rooms.reading.questions import TrialRequest
from ..sim.rooms.reading.transcript import Thought, place, read_mind

CHAMPION = files("forethought.static") / "data" / "rooms-champion.json"


def shipped_champion() -> Agent:
    return Agent.model_validate_json(CHAMPION.read_bytes())


def print_mind(file: Path | None, maze: int | None, start: str | None) -> None:
    """The best agent of each run in a save file or, with no file, the shipped champion."""
    given = {"maze": maze, "start": start and start.lower()}
    trial = TrialRequest.parse({name: value for name, value in given.items() if value is not None})
    if file is None:
        _print_trial("The shipped champion", shipped_champion(), trial)
        return
    for index, agent in enumerate(_best_agents(file)):
        if index:
            results.print()
        _print_trial(f"The best {'lobectomised ' * agent.lobectomy}agent", agent, trial)


def _best_agents(file: Path) -> list[Agent]:
    experiment = save_file.read_file(file).experiment
    if not isinstance(experiment.model, Rooms):
        raise InputError(f"{file} holds a run of '{experiment.model.name}', not of 'rooms'")
    return [Agent.parse(run.model.ask("best_agent", {})) for run in experiment.runs]


def _print_trial(title: str, agent: Agent, trial: TrialRequest) -> None:
    origin = f"seed {agent.seed}, generation {agent.generation:,}, {len(agent.genes)} units"
    half = "unseen" if MAZES[trial.maze - 1].unseen else "training"
    transcript = read_mind(agent.subject(), trial.maze - 1, KINDS.index(trial.start))
    results.print(f"{title}: {origin}", style="bold")
    results.print(f"Maze {trial.maze} ({half}), from the {trial.start} room")
    for number, thought in enumerate(transcript.thoughts, start=1):
        results.print(f"\nThought {number}, in {place(thought.room)}", style="bold")
        for speaker, words, mark in _lines(thought):
            results.print(Text.assemble((f"  {speaker:<9}", "dim"), words, (mark, "italic")))
    results.print(f"\n{transcript.ending}")


def _lines(thought: Thought) -> list[tuple[str, str, str]]:
    asked = [("Network", thought.question, " (imagined)" * thought.imagined)]
    return [
        *(asked if thought.question else []),
        ("Memory", thought.answer, "" if thought.question else " (unasked)"),
        ("Agent", thought.deed, ""),
    ]
