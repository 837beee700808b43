"""Genomes. A gene is four bits, and its weight depends only on how many of them are set."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..compiling import subroutine
from ..randomness import Generator, below, misses
from .brain import Brain
from .meadow import GENES, INPUTS, OUTPUTS

Genome = NDArray[np.uint8]

GENE_BITS = 4
GENOME_BITS = GENES * GENE_BITS
WEIGHT_OF_GENE = np.array([(gene.bit_count() - 2) * 0.6 for gene in range(16)], np.float32)


def inborn_brains(genomes: NDArray[np.uint8]) -> NDArray[np.float32]:
    weights = WEIGHT_OF_GENE[genomes[:, : OUTPUTS * INPUTS]]
    return weights.reshape(-1, OUTPUTS, INPUTS).transpose(0, 2, 1).copy()


@subroutine
def express(genome: Genome, brain: Brain) -> None:
    for output in range(OUTPUTS):
        for source in range(INPUTS):
            brain[source, output] = WEIGHT_OF_GENE[genome[output * INPUTS + source]]


@subroutine
def cross_over(child: Genome, mate: Genome, generator: Generator) -> None:
    """Give the child the mate's bits between two random points."""
    one, other = below(generator, GENOME_BITS + 1), below(generator, GENOME_BITS + 1)
    for bit in range(min(one, other), max(one, other)):
        gene, mask = bit // GENE_BITS, 1 << (bit % GENE_BITS)
        child[gene] ^= (child[gene] ^ mate[gene]) & mask


@subroutine
def mutate(genome: Genome, chance: float, generator: Generator) -> None:
    bit = -1
    while True:
        bit += 1 + misses(generator, chance)
        if bit >= GENOME_BITS:
            return
        genome[bit // GENE_BITS] ^= 1 << (bit % GENE_BITS)
