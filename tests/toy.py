"""A whole model on one page: walkers on a line, which take turns. It needs no compiler."""

from typing import ClassVar

import numpy as np
from pydantic import Field

from forethought.sim.errors import InputError
from forethought.sim.model import Model, Outcome, Table, action, query
from forethought.sim.parameters import Parameters, parameter
from forethought.sim.schema import Schema
from forethought.sim.state import checked

WALKERS = 3
FAR = 10**9


class ToyParameters(Parameters):
    stride: int = parameter(
        1, "Length of a move", group="walk", live=True, source="ours", between=(1, 9)
    )
    wall: int = parameter(
        FAR, "Ends the run when reached", group="walk", live=True, source="ours", between=(1, FAR)
    )
    start: int = parameter(
        0, "Where all begin", group="walk", live=False, source="ours", between=(0, 100)
    )


class Walker(Schema):
    walker: int = Field(ge=0)


class Toy(Model[ToyParameters]):
    name = page_folder = "toy"
    title = "Toy"
    question = "Where do they go?"
    summary = "Walkers on a line."
    revision = 1
    step_name = "round"
    parameter_type = ToyParameters
    metric_help: ClassVar = {"furthest": "The leader's place"}
    outcome = Outcome("wall", True, "arrival", "arrived", ["furthest"])
    default_steps = 10
    default_speed = 100.0
    ticks_per_step = WALKERS

    def __init__(self, parameters, seed, data):
        super().__init__(parameters, seed, data)
        self.places = [parameters.start] * WALKERS
        self.generator = seed % 2**31

    def advance(self, ticks):
        for _ in range(ticks):
            if self.stopped:
                return
            self.generator = (self.generator * 1103515245 + 12345) % 2**31
            self.places[self.clock % WALKERS] += self.parameters.stride * (self.generator >> 30)
            self.clock += 1

    @property
    def stopped(self):
        return "wall" if max(self.places) >= self.parameters.wall else None

    def metrics(self):
        return {"furthest": max(self.places)}

    def frame(self):
        return {"places": np.array(self.places)}

    @action
    def send_home(self, request: Walker):
        if request.walker >= WALKERS or not self.places[request.walker]:
            raise InputError(f"Walker {request.walker} is not out walking")
        self.places[request.walker] = 0

    @query
    def place(self, request: Walker):
        return {"place": self.places[request.walker % WALKERS]}

    def population(self):
        return Table(["walker", "place"], list(enumerate(self.places)))

    def export_state(self):
        return {"places": np.array(self.places), "generator": np.array([self.generator])}

    def restore_state(self, state):
        self.places = checked(state, "places", np.int64, (WALKERS,), (0, FAR + 9)).tolist()
        (self.generator,) = checked(state, "generator", np.int64, (1,)).tolist()
