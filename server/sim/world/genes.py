"""Genomes. A gene is four bits, and its weight depends only on how many of them are set."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..compiling import subroutine
from ..randomness import below, misses, uniform
from .brain import Brain
from .meadow import GENES, HIGH_BIT, INPUTS, OUTPUTS, Meadow

Genome = NDArray[np.uint8]

GENE_BITS = 4
GENOME_BITS = GENES * GENE_BITS
WEIGHT_OF_BIT = 0.6
WEIGHT_OF_GENE = np.array(
    [(gene.bit_count() - 2) * WEIGHT_OF_BIT for gene in range(16)], np.float32
)


def inborn_brains(genomes: NDArray[np.uint8]) -> NDArray[np.float32]:
    weights = WEIGHT_OF_GENE[genomes[:, : OUTPUTS * INPUTS]]
    return weights.reshape(-1, OUTPUTS, INPUTS).transpose(0, 2, 1).copy()


@subroutine
def express(genome: Genome, brain: Brain) -> None:
    for output in range(OUTPUTS):
        for source in range(INPUTS):
            brain[source, output] = WEIGHT_OF_GENE[genome[output * INPUTS + source]]


@subroutine
def copy_genes(meadow: Meadow, from_slot: int, slot: int) -> None:
    for gene in range(GENES):
        meadow.genomes[slot, gene] = meadow.genomes[from_slot, gene]
    for gene in range(GENES):
        meadow.flips[slot, gene] = meadow.flips[from_slot, gene]


@subroutine
def cross_over(meadow: Meadow, slot: int, mate_slot: int) -> tuple[int, int]:
    """Give the child the mate's bits between two random points, which are returned.

    A gene that is cut in two continues the line of whoever gave its first bit.
    """
    child, mate = meadow.genomes[slot], meadow.genomes[mate_slot]
    one, other = below(meadow.generator, GENOME_BITS + 1), below(meadow.generator, GENOME_BITS + 1)
    start, end = min(one, other), max(one, other)
    for gene in range(start // GENE_BITS, (end + GENE_BITS - 1) // GENE_BITS):
        first_bit = gene * GENE_BITS
        mask = (1 << min(end - first_bit, GENE_BITS)) - (1 << max(start - first_bit, 0))
        child[gene] ^= (child[gene] ^ mate[gene]) & mask
        if mask & 1:
            meadow.flips[slot, gene] = meadow.flips[mate_slot, gene]
    return start, end


@subroutine
def pass_on_learning(
    meadow: Meadow, slot: int, parent_slot: int, mate_slot: int, crossed: tuple[int, int]
) -> None:
    """Move each action gene as far as its giver's weight has moved in life, or as far as it goes.

    A gene has only five weights, so the move is rounded at random, and is right on average.
    """
    child = meadow.genomes[slot]
    for gene in range(HIGH_BIT * INPUTS, OUTPUTS * INPUTS):
        giver = mate_slot if crossed[0] <= gene * GENE_BITS < crossed[1] else parent_slot
        output, source = divmod(gene, INPUTS)
        inborn = WEIGHT_OF_GENE[meadow.genomes[giver, gene]]
        learned = np.float64(meadow.brains[giver, source, output]) - inborn
        if learned != 0.0:
            bits = int(abs(learned) / WEIGHT_OF_BIT + uniform(meadow.generator))
            for _ in range(min(bits, GENE_BITS)):
                # Sets the lowest clear bit, or clears the lowest set one.
                old = child[gene]
                child[gene] = (old | old + 1) & 15 if learned > 0.0 else old & old - 1


@subroutine
def mutate(meadow: Meadow, slot: int) -> None:
    bit = -1
    while True:
        bit += 1 + misses(meadow.generator, meadow.rules[0].mutation)
        if bit >= GENOME_BITS:
            return
        meadow.genomes[slot, bit // GENE_BITS] ^= 1 << (bit % GENE_BITS)
        meadow.flips[slot, bit // GENE_BITS] += 1
