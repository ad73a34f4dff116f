"""Shuffling."""

from wekalike.plugin import Dataset, Random, Seed
from wekalike_plugins.filters._sampling import RowSampler


class Randomize(RowSampler):
    """Shuffles the rows of the first batch."""

    seed: Seed = 42

    def sample(self, data: Dataset) -> Dataset:
        return data.take(Random(self.seed).permutation(len(data)))
