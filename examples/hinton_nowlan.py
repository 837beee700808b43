"""Hinton and Nowlan, "How learning can guide evolution", Complex Systems 1 (1987)."""

import numpy as np

import forethought as ft

ALLELES = ["right", "wrong", "plastic"]
RIGHT, WRONG, PLASTIC = range(3)


class HintonNowlan(ft.Model):
    """Can learning find a needle in a haystack?

    Only one genome in a million is any good. Plastic genes are guessed at in life, and a lucky
    guess is not inherited. Yet the guessing leads evolution to the right genes.
    """

    step_name, default_steps, default_speed = "generation", 50, 5

    learning: bool = ft.parameter(True, "Whether half of the founders' genes are plastic")
    size: int = ft.parameter(1000, "Organisms", between=(2, 10_000))
    length: int = ft.parameter(20, "Genes in each", between=(2, 40))
    guesses: int = ft.parameter(1000, "Guesses in a life", between=(1, 100_000))

    def setup(self):
        shares = [0.25, 0.25, 0.5] if self.learning else [0.5, 0.5, 0]
        self.genes = self.random.choice(3, (self.size, self.length), p=shares).astype(np.int8)

    def update(self):
        tries = self.random.geometric(0.5 ** (self.genes == PLASTIC).sum(axis=1))
        left = np.maximum(self.guesses - (tries - 1), 0) * (self.genes != WRONG).all(axis=1)
        fitness = 1 + 19 * left / self.guesses
        mother, father = self.random.choice(self.size, (2, self.size), p=fitness / fitness.sum())
        from_mother = np.arange(self.length) < self.random.integers(1, self.length, (self.size, 1))
        self.genes = np.where(from_mother, self.genes[mother], self.genes[father])

    def metrics(self):
        return {name: (self.genes == allele).mean() for allele, name in enumerate(ALLELES)}

    def draw(self):
        return [
            ft.grid(self.genes[:60].T, title="Sixty genomes", labels=ALLELES, y_title="gene"),
            ft.bars(self.metrics(), title="Share of all alleles", range=(0, 1)),
        ]
