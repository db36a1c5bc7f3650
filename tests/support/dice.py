"""Dice for tests: seeded, and loaded when a test needs certain faces."""

import random


class LoadedDice(random.Random):
    def __init__(self, seed=1):
        super().__init__(seed)
        self.coming = []

    def load(self, *faces):
        """The next dice that the bot rolls."""
        self.coming = list(faces)

    def choices(self, population, weights=None, *, cum_weights=None, k=1):
        loaded, self.coming = self.coming[:k], self.coming[k:]
        return loaded + super().choices(population, k=k - len(loaded))
