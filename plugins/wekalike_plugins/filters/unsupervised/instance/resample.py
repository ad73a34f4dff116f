"""Random samples."""

import numpy as np

from wekalike.plugin import Dataset, Random, Seed
from wekalike_plugins.filters._sampling import (
    WITHOUT_WEIGHTS,
    InvertSample,
    NoReplacement,
    RowSampler,
    SamplePercent,
    check_sample,
    draw_sample,
    whole_rows,
)


class Resample(RowSampler):
    """Draws a random sample of the first batch. Weights play no part in the draw."""

    handles = WITHOUT_WEIGHTS

    seed: Seed = 1
    percent: SamplePercent = 100.0
    no_replacement: NoReplacement = False
    invert: InvertSample = False

    def __post_init__(self) -> None:
        check_sample(self.percent, self.no_replacement, self.invert)

    def sample(self, data: Dataset) -> Dataset:
        size = whole_rows(len(data) * self.percent / 100)
        rows = np.arange(len(data))
        random = Random(self.seed)
        return data.take(draw_sample(rows, size, random, self.no_replacement, self.invert))
