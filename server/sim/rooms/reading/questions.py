"""What may be asked about a population's best agent, or about an agent that the asker brings."""

from __future__ import annotations

from abc import ABC, abstractmethod

import numpy as np
from pydantic import Field

from ...model import query
from ...schema import Schema
from ..genome import MAX_UNITS, Population
from ..mazes import BEST_EXITS, DOORS, KINDS, MAZES, RESULTS, Kind
from ..memory import ONE
from ..payloads import Atlas, Layout, Retest, Strategy, Trial, Weakening
from ..scoring import Rules
from .agent import Agent, Subject
from .association import links_of
from .examination import examine, losses, stuck, weakening_curves
from .source import CASES, thinks_like_the_source
from .stories import EVERY_TRIAL, first_imaginings, stories_of
from .strategy import strategy_of
from .strategy_words import describe, recalled_door
from .transcript import BEHIND, describe_maze, place, read_mind, what_if


class AgentRequest(Schema):
    agent: Agent | None = None
    """As `best_agent` gave it. By default, the best agent of this moment."""
    cut: bool = False
    weakened: float = Field(default=0, ge=0, le=1)
    """The share of their weight that the links to the memory lose. At 1 they are cut."""
    silenced: list[int] = Field(default_factory=list, max_length=MAX_UNITS)


class TrialRequest(AgentRequest):
    maze: int = Field(CASES[-1].maze + 1, ge=1, le=len(MAZES))
    """By default the source's last case, which is its longest chain of thought."""
    start: Kind = "intro"


class Questions(ABC):
    rules: Rules
    seed: int

    @property
    @abstractmethod
    def champion(self) -> Population: ...

    @property
    @abstractmethod
    def step(self) -> int: ...

    @query
    def best_agent(self, request: Schema) -> Agent:
        """The best agent's genes and origin, which the other questions take as `agent`."""
        return self._agent(AgentRequest())

    @query
    def mazes(self, request: Schema) -> Atlas:
        """Every maze, and the words for questioning a memory. Mazes 25 to 48 are the unseen."""
        rooms, doors = range(len(KINDS)), range(len(DOORS))
        return {
            "mazes": [_layout(maze) for maze in range(len(MAZES))],
            "questions": [[what_if(door, place(room)) for door in doors] for room in rooms],
            "places": [place(result) for result in range(RESULTS)],
            "best_exits": dict(zip(KINDS, BEST_EXITS, strict=True)),
        }

    @query
    def trial(self, request: TrialRequest) -> Trial:
        """One trial, with each tick's activations and their meaning."""
        agent = self._agent(request)
        subject = self._subject(request)
        transcript = read_mind(subject, request.maze - 1, KINDS.index(request.start))
        return {
            **transcript,
            **_layout(request.maze - 1),
            "start": request.start,
            "generation": agent.generation,
            "lobectomy": subject.rules.lobectomy,
            "weakened": request.weakened,
            "memory_links": np.argwhere(np.triu(links_of(request.maze - 1))).tolist(),
            "silenced": request.silenced,
            "weights": np.array(agent.genes, np.float32) / np.float32(ONE),
        }

    @query
    def strategy(self, request: AgentRequest) -> Strategy:
        """A decision tree of all 144 trials, and how they compare with the source's agent."""
        stories = stories_of(self._subject(request))
        tree, alike = strategy_of(stories), list(map(thinks_like_the_source, stories))
        return {
            "tree": describe(tree),
            "leaves": tree.leaves,
            "failures": [story.trial for story in stories if not story.best],
            "imagines": {recalled_door(each): n for each, n in first_imaginings(stories)},
            "like_source": sum(alike),
            "cases": [
                {
                    "figure": case.figure,
                    "summary": case.summary,
                    "maze": case.maze + 1,
                    "start": KINDS[case.kind],
                    "alike": alike[EVERY_TRIAL.index((case.maze, case.kind))],
                }
                for case in CASES
            ],
        }

    @query
    def retest(self, request: AgentRequest) -> Retest:
        """Marks in all 48 mazes before and after surgery, and the cost of silencing each unit."""
        agent = self._agent(request)
        patient = self._subject(request)
        before, after = examine(agent.subject()), examine(patient)
        return Retest(before=before, after=after, stuck=stuck(patient), losses=losses(patient))

    @query
    def weakening(self, request: AgentRequest) -> Weakening:
        """Correct first doors in each room, as the links to the memory are weakened to nothing."""
        return weakening_curves(self._subject(request))

    def _agent(self, request: AgentRequest) -> Agent:
        return request.agent or Agent(
            seed=self.seed,
            generation=self.step,
            lobectomy=self.rules.lobectomy,
            patience=self.rules.patience,
            lingering_cue=self.rules.lingering_cue,
            genes=self.champion.genome(0).tolist(),
        )

    def _subject(self, request: AgentRequest) -> Subject:
        return self._agent(request).subject(request.cut, request.silenced, request.weakened)


def _layout(maze: int) -> Layout:
    return {
        "maze": maze + 1,
        "unseen": MAZES[maze].unseen,
        "rooms": dict(zip(KINDS, MAZES[maze].colours, strict=True)),
        "results": BEHIND[maze],
        "description": "\n".join(describe_maze(maze)),
    }
