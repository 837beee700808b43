"""What a page may ask about a population's best agent."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Literal

import numpy as np
from pydantic import Field

from ..model import Drawable, query
from ..schema import Schema
from .genome import Population
from .mazes import KINDS, MAZES
from .memory import ONE
from .scoring import Rules
from .transcript import read_mind


class TrialRequest(Schema):
    maze: int = Field(1, ge=1, le=len(MAZES))
    start: Literal["reward", "punishment", "intro"] = "intro"


class Questions(ABC):
    rules: Rules

    @property
    @abstractmethod
    def champion(self) -> Population: ...

    @property
    @abstractmethod
    def step(self) -> int: ...

    @query
    def trial(self, request: TrialRequest) -> Drawable:
        """The best agent in one maze. Mazes 1 to 24 are for training, and the rest unseen."""
        maze = MAZES[request.maze - 1]
        agent = self.champion
        transcript = read_mind(agent, request.maze - 1, request.start, self.rules)
        return {
            **transcript._asdict(),
            "thoughts": [thought._asdict() for thought in transcript.thoughts],
            "generation": self.step,
            "lobectomy": self.rules.lobectomy,
            "maze": request.maze,
            "unseen": maze.unseen,
            "intro": maze.colours[KINDS.index("intro")],
            "results": maze.results().tolist(),
            "weights": (agent.genome(0) / ONE).astype(np.float32),
        }
