import math

import forethought as ft
from forethought.models import World


class Seasons(World):
    """Who gets through the winter?"""

    year: int = ft.parameter(2000, "Length of a year", between=(10, 100_000), unit="ticks")
    winter: float = ft.parameter(0.2, "Share of its energy that grass loses", between=(0, 1))

    def cold(self):
        return (1 - math.cos(2 * math.pi * self.step / self.year)) / 2

    def after_tick(self):
        self.rules["grass_energy"] = self.parameters.grass_energy * (1 - self.winter * self.cold())

    def metrics(self):
        return {"cold": self.cold()}
