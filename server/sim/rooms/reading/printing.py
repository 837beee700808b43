"""`forethought mind`: a ROOMS agent's thoughts in one trial, and its whole strategy."""

from __future__ import annotations

from importlib.resources import files

from rich.text import Text
from rich.tree import Tree

from ....console import results
from ..mazes import KINDS, MAZES
from ..payloads import Branch, Thought
from .agent import Agent
from .questions import TrialRequest
from .stories import stories_of
from .strategy import strategy_of
from .strategy_words import describe
from .transcript import describe_maze, place, read_mind

CHAMPION = files("forethought.static") / "rooms" / "champion.json"
_TOLD_OTHERWISE = ("run", "lobectomy")


def shipped_champion() -> Agent:
    return Agent.model_validate_json(CHAMPION.read_bytes())


def print_mind(
    agents: list[tuple[str, Agent]] | None, maze: int | None, start: str | None, strategy: bool
) -> None:
    """Of agents with their titles, or else of the shipped champion."""
    given = {"maze": maze, "start": start and start.lower()}
    trial = TrialRequest.parse({name: value for name, value in given.items() if value is not None})
    agents = agents or [("The champion", shipped_champion())]
    for index, (who, agent) in enumerate(agents):
        origin = f"seed {agent.seed}, generation {agent.generation:,}, {len(agent.genes)} units"
        if index:
            results.print()
        results.print(f"{who}: {origin}", style="bold")
        _print_trial(agent, trial)
        if strategy:
            _print_strategy(agent)


def title_of(agent: Agent, label: dict[str, object]) -> str:
    """Runs side by side are told apart by their parameters."""
    settings = [f"{name}={label[name]}".lower() for name in label if name not in _TOLD_OTHERWISE]
    title = f"The best {'lobectomised ' * agent.lobectomy}agent"
    return f"{title} with {', '.join(settings)}" if settings else title


def _print_trial(agent: Agent, trial: TrialRequest) -> None:
    maze = trial.maze - 1
    half = "unseen" if MAZES[maze].unseen else "training"
    results.print(f"Maze {trial.maze} ({half}), from the {trial.start} room")
    for line in describe_maze(maze):
        results.print(f"  {line}", style="dim")
    transcript = read_mind(agent.subject(), maze, KINDS.index(trial.start))
    for number, thought in enumerate(transcript["thoughts"], start=1):
        results.print(f"\nThought {number}, in {place(thought['room'])}", style="bold")
        for speaker, words, mark in _lines(thought):
            results.print(Text.assemble((f"  {speaker:<9}", "dim"), words, (mark, "italic")))
    results.print(f"\n{transcript['ending']}")


def _lines(thought: Thought) -> list[tuple[str, str, str]]:
    asked = [("Network", thought["question"], " (imagined)" * thought["imagined"])]
    return [
        *(asked if thought["question"] else []),
        ("Memory", thought["answer"], "" if thought["question"] else " (unasked)"),
        ("Agent", thought["deed"], ""),
    ]


def _print_strategy(agent: Agent) -> None:
    root = describe(strategy_of(stories_of(agent.subject())))
    title = "\nIts strategy, with the trials that end in the best outcome"
    results.print(title, style="bold")
    results.print(_tree(root))


def _tree(node: Branch) -> Tree:
    tally = "" if node["branches"] else f"{node['best']}/{len(node['trials'])}"
    steps = filter(None, [node.get("answer"), node["moves"], node["question"]])
    note = tally or node["mark"]
    tree = Tree(Text.assemble(" → ".join(steps), (f" ({note})" if note else "", "italic")))
    tree.children = [_tree(branch) for branch in node["branches"]]
    return tree
