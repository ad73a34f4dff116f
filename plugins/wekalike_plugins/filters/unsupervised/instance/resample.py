"""Random samples."""

import numpy as np

from wekalike.plugin import Dataset, OptionError, Random, Seed
from wekalike_plugins.filters._sampling import (
    WITHOUT_WEIGHTS,
    InvertSample,
    NoReplacement,
    RowSampler,
    SamplePercent,
    check_inversion,
    draw_sample,
)


class Resample(RowSampler):
    """Draws a random sample of the first batch. Weights play no part in the draw."""

    handles = WITHOUT_WEIGHTS

    seed: Seed = 1
    percent: SamplePercent = 100.0
    no_replacement: NoReplacement = False
    invert: InvertSample = False

    def __post_init__(self) -> None:
        check_inversion(self.no_replacement, self.invert)

    def sample(self, data: Dataset) -> Dataset:
        size = int(len(data) * self.percent / 100)
        if self.no_replacement and size > len(data):
            raise OptionError("Resample -no-replacement cannot draw more than -Z 100 percent.")
        rows = np.arange(len(data))
        random = Random(self.seed)
        return data.take(draw_sample(rows, size, random, self.no_replacement, self.invert))
