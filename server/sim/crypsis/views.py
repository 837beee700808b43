"""What a page is shown of a generation."""

from __future__ import annotations

import copy

import numpy as np
from numpy.typing import NDArray

from ..model import Table
from .breeding import NOBODY, Pedigree
from .creatures import MOTORS, SENSES, Bodies, Brains, Genomes, Reals
from .food import NOWHERE
from .life import EYE_AHEAD, EYE_ASIDE, GROWING_TICKS, Habitat, live, wire
from .payloads import CrypsisFrame, Family, Genome, Portrait

# Positions travel as whole numbers of these parts of a cell.
FINE = 256


def scene(habitat: Habitat, colour: Reals, bodies: Bodies) -> CrypsisFrame:
    ripe = habitat.food.x != NOWHERE
    height, width = habitat.ground.shape
    return {
        "width": width,
        "height": height,
        "fine": FINE,
        "eye": {"ahead": EYE_AHEAD, "aside": EYE_ASIDE},
        "growingTicks": GROWING_TICKS,
        "ground": habitat.ground.copy(),
        "berries": _fine(habitat.food.x[ripe], habitat.food.y[ripe]),
        "places": _fine(bodies.x, bodies.y),
        "headings": np.arctan2(bodies.heading_y, bodies.heading_x),
        "colour": colour.copy(),
        "alive": bodies.alive.astype(np.uint8),
        "age": bodies.age.astype(np.uint16),
    }


def _fine(x: Reals, y: Reals) -> NDArray[np.uint16]:
    return (np.column_stack([x, y]) * FINE).astype(np.uint16)


def portrait(
    habitat: Habitat, genomes: Genomes, bodies: Bodies, regrowth: int, creature: int, step: int
) -> Portrait:
    """One creature, with what it senses and does at the coming tick, which copies act out."""
    brains = Brains.empty(*genomes.weights.shape[:2])
    wire(genomes, brains)
    live(copy.deepcopy(habitat), genomes.colour, copy.deepcopy(bodies), brains, 0.0, regrowth, 1)
    return {
        "generation": step,
        **_genome(genomes, creature),
        "alive": bool(bodies.alive[creature]),
        "age": bodies.age[creature],
        "eaten": bodies.eaten[creature],
        "contrast": abs(genomes.colour[creature] - brains.ground[creature]),
        "senses": brains.senses[:, creature],
        "hidden": brains.hidden[:, creature],
        "motors": brains.motors[:, creature],
    }


def family_tree(
    elders: Genomes, pedigree: Pedigree, children: Genomes, child: int, step: int
) -> Family:
    """The whole of the last breeding in outline, and one child's making in full."""
    parent, mate = pedigree.parent[child], pedigree.mate[child]
    return {
        "generation": step,
        "elders": {
            "colour": elders.colour.copy(),
            "weights": elders.weights.copy(),
            "eaten": pedigree.elder_eaten.copy(),
            "age": pedigree.elder_age.copy(),
            "alive": pedigree.elder_alive.copy(),
        },
        "ranking": pedigree.ranking.copy(),
        "breeders": pedigree.breeders[0],
        "bySurvival": bool(pedigree.by_survival[0]),
        "shuffled": bool(pedigree.shuffled[0]),
        "parents": pedigree.parent.copy(),
        "mates": pedigree.mate.copy(),
        "colours": children.colour.copy(),
        "parent": None if parent == NOBODY else _genome(elders, parent),
        "mate": None if mate == NOBODY else _genome(elders, mate),
        "fromMate": pedigree.from_mate[child].copy(),
        "child": _genome(children, child),
    }


def _genome(genomes: Genomes, creature: int) -> Genome:
    weights = genomes.weights[creature].copy()
    return {"number": creature, "colour": genomes.colour[creature], "weights": weights}


def population_table(genomes: Genomes, bodies: Bodies, pedigree: Pedigree) -> Table:
    count, hidden, _ = genomes.weights.shape
    links = [*(f"from_{sense}" for sense in SENSES), "bias", *(f"to_{motor}" for motor in MOTORS)]
    header = ["creature", "parent", "mate", "alive", "age", "eaten", "colour"]
    header += [f"unit{unit + 1}_{link}" for unit in range(hidden) for link in links]
    sides = pedigree.parent.tolist(), pedigree.mate.tolist()
    elders = [[None if elder == NOBODY else elder for elder in side] for side in sides]
    lives = [array.tolist() for array in (bodies.alive, bodies.age, bodies.eaten, genomes.colour)]
    columns = [range(count), *elders, *lives, *genomes.weights.reshape(count, -1).T.tolist()]
    return Table(header, list(zip(*columns, strict=True)))
