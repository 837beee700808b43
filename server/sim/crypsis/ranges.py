"""The values that a state can hold. Kernels do not check bounds, so a restored one is checked."""

from __future__ import annotations

from .breeding import NOBODY
from .creatures import MAX_WEIGHT
from .food import MAX_REGROWTH, NOWHERE
from .ground import HEIGHT, KINDS, WIDTH
from .life import LAST_X, LAST_Y
from .parameters import CrypsisParameters

Range = tuple[float, float]


def state_ranges(parameters: CrypsisParameters, generation: int) -> dict[str, Range]:
    count, life = parameters.population, parameters.life
    ranges: list[tuple[str, Range]] = [
        ("genome_colour elder_colour body_luck body_safety", (0, 1)),
        ("body_alive pedigree_elder_alive pedigree_from_mate", (0, 1)),
        ("pedigree_by_survival pedigree_shuffled", (0, 1)),
        ("genome_weights elder_weights", (-MAX_WEIGHT, MAX_WEIGHT)),
        ("body_x", (0, float(LAST_X))),
        ("body_y", (0, float(LAST_Y))),
        ("body_heading_x body_heading_y", (-1.01, 1.01)),
        ("body_age body_matched body_eaten body_exposure summary", (0, life)),
        ("pedigree_elder_age pedigree_elder_eaten", (0, life)),
        ("pedigree_ranking", (0, count - 1)),
        ("pedigree_breeders", (0, count)),
        ("pedigree_parent pedigree_mate", (NOBODY, count - 1)),
        ("food_x", (NOWHERE, WIDTH)),
        ("food_y", (NOWHERE, HEIGHT)),
        ("food_wait", (0, MAX_REGROWTH)),
        ("ground", (0, len(KINDS) - 1)),
        ("hidden_at", (0, generation)),
    ]
    return {name: between for names, between in ranges for name in names.split()}
