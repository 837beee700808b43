"""What the living agents would do, what they value, and how their genes have changed.

The probes put a standard situation to each brain, and draw no random number.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiling import kernel, subroutine
from .brain import (
    CLOSENESS,
    KIND_NAMES,
    KINDS,
    NOTHING_IN_SIGHT,
    Brain,
    Senses,
    chance_of_one,
    drive,
)
from .genes import GENE_BITS, express
from .meadow import EVALUATION, GENES, HIGH_BIT, INPUTS, LOW_BIT, OUTPUTS, Meadow

ADULT_AGE = 50
PROBE_DISTANCE = 2

CENSUS_HELP = {
    "diversity": "Share of the bits in which two agents' working genes differ, on average",
    "newborn_approach": "Chance that an agent as it was born steps towards grass two cells away",
    "adult_approach": f"The same for agents aged {ADULT_AGE} ticks or more, as they are now",
    "newborn_flight": "Chance that an agent as it was born steps away from a predator as near",
    "adult_flight": "The same for adults, as they are now",
    "newborn_heading": "Chance that an agent as it was born, seeing nothing, steps one way twice",
    "adult_heading": "The same for adults, as they are now",
    "value_grass": "Mean weight of grass in the evaluation network, from -1.2 to 1.2",
    "value_predator": "The same for predators",
    "flips_grass_value": "Mutations in the line of a gene for valuing grass, since the founders",
    "flips_grass_action": "The same for the genes for acting on grass",
    "flips_predator_value": "The same for the genes for valuing predators",
    "flips_predator_action": "The same for the genes for acting on predators",
    "flips_neutral": "The same for the neutral genes",
}

_GRASS, _PREDATOR = KIND_NAMES.index("grass"), KIND_NAMES.index("predator")
_PROBE_CLOSENESS = float(CLOSENESS[PROBE_DISTANCE - 1])
_WORKING_GENES = OUTPUTS * INPUTS


class _Counts(NamedTuple):
    """Scratch space."""

    newborn: Brain
    ones: NDArray[np.int32]
    """By bit and gene: the agents in which it is set."""
    flips: NDArray[np.int64]


def census(meadow: Meadow, clock: int) -> dict[str, float]:
    counts = _Counts(
        np.empty((INPUTS, OUTPUTS), np.float32),
        np.zeros((GENE_BITS, _WORKING_GENES), np.int32),
        np.zeros(GENES, np.int64),
    )
    # Not the whole meadow: handing a kernel many arrays would take longer than the census.
    living = int(meadow.tally["agents"][0])
    born = meadow.agents["born"][:living].copy()
    body_input = float(meadow.rules["body_input"][0])
    figures = _take(born, meadow.brains, meadow.genomes, meadow.flips, clock, body_input, counts)
    return dict(zip(CENSUS_HELP, figures, strict=True))


@kernel
def _take(
    born: NDArray[np.int64],
    brains: NDArray[np.float32],
    genomes: NDArray[np.uint8],
    flips: NDArray[np.uint32],
    clock: int,
    body_input: float,
    counts: _Counts,
) -> tuple[float, ...]:
    """The figures of `CENSUS_HELP`. A mean over nobody is NaN."""
    agents, adults = float(len(born)), 0.0
    newborn_approach = adult_approach = newborn_flight = adult_flight = 0.0
    newborn_heading = adult_heading = value_grass = value_predator = 0.0
    # On the ground, half fed and unhurt.
    at_rest = Senses(NOTHING_IN_SIGHT, 0.5 * body_input, body_input, 0.0, body_input)
    for slot in range(len(born)):
        express(genomes[slot], counts.newborn)
        approach, flight, heading = _probe(counts.newborn, at_rest)
        newborn_heading += heading
        newborn_approach, newborn_flight = newborn_approach + approach, newborn_flight + flight
        if clock - born[slot] >= ADULT_AGE:
            approach, flight, heading = _probe(brains[slot], at_rest)
            adult_heading += heading
            adult_approach, adult_flight = adult_approach + approach, adult_flight + flight
            adults += 1.0
        for direction in range(4):
            value_grass += brains[slot, direction * KINDS + _GRASS, EVALUATION] / 4
            value_predator += brains[slot, direction * KINDS + _PREDATOR, EVALUATION] / 4
        _count_genes(genomes[slot], flips[slot], counts)
    return (
        _diversity(counts.ones, agents),
        newborn_approach / agents,
        adult_approach / adults,
        newborn_flight / agents,
        adult_flight / adults,
        newborn_heading / agents,
        adult_heading / adults,
        value_grass / agents,
        value_predator / agents,
        _mean_flips(counts.flips, _GRASS, EVALUATION, EVALUATION) / agents,
        _mean_flips(counts.flips, _GRASS, HIGH_BIT, LOW_BIT) / agents,
        _mean_flips(counts.flips, _PREDATOR, EVALUATION, EVALUATION) / agents,
        _mean_flips(counts.flips, _PREDATOR, HIGH_BIT, LOW_BIT) / agents,
        _mean_neutral_flips(counts.flips) / agents,
    )


@subroutine
def _probe(brain: Brain, at_rest: Senses) -> tuple[float, float, float]:
    """The chances of a step towards grass, away from a predator, and the same way as the last.

    Blind chance gives 1/4 for each.
    """
    drives = drive(brain, at_rest, HIGH_BIT), drive(brain, at_rest, LOW_BIT)
    approach = flight = 0.0
    for direction in range(4):
        approach += _chance_on_seeing(brain, drives, direction * KINDS + _GRASS, direction)
        flight += _chance_on_seeing(brain, drives, direction * KINDS + _PREDATOR, 3 - direction)
    heading = 1.0
    for total in drives:
        of_one = chance_of_one(total)
        heading *= of_one * of_one + (1.0 - of_one) * (1.0 - of_one)
    return approach / 4, flight / 4, heading


@subroutine
def _chance_on_seeing(brain: Brain, drives: tuple[float, float], source: int, action: int) -> float:
    """Of this action, when one input is added to the drives at rest."""
    high = chance_of_one(drives[0] + brain[source, HIGH_BIT] * _PROBE_CLOSENESS)
    low = chance_of_one(drives[1] + brain[source, LOW_BIT] * _PROBE_CLOSENESS)
    return (high if action >> 1 else 1.0 - high) * (low if action & 1 else 1.0 - low)


@subroutine
def _count_genes(genome: NDArray[np.uint8], flips: NDArray[np.uint32], counts: _Counts) -> None:
    for bit in range(GENE_BITS):
        for gene in range(_WORKING_GENES):
            counts.ones[bit, gene] += genome[gene] >> bit & 1
    for gene in range(GENES):
        counts.flips[gene] += flips[gene]


@subroutine
def _diversity(ones: NDArray[np.int32], agents: float) -> float:
    unlike_pairs = 0.0
    for bit in range(GENE_BITS):
        for gene in range(_WORKING_GENES):
            unlike_pairs += ones[bit, gene] * (agents - ones[bit, gene])
    return unlike_pairs / (agents * (agents - 1.0) / 2.0) / ones.size


@subroutine
def _mean_flips(flips: NDArray[np.int64], kind: int, first_output: int, last_output: int) -> float:
    total = 0
    for output in range(first_output, last_output + 1):
        for direction in range(4):
            total += flips[output * INPUTS + direction * KINDS + kind]
    return total / (4 * (last_output + 1 - first_output))


@subroutine
def _mean_neutral_flips(flips: NDArray[np.int64]) -> float:
    total = 0
    for gene in range(_WORKING_GENES, GENES):
        total += flips[gene]
    return total / (GENES - _WORKING_GENES)
