"""Random samples, class by class."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Option, Random, Seed
from wekalike_plugins.filters._sampling import (
    BY_CLASS,
    InvertSample,
    NoReplacement,
    RowSampler,
    SamplePercent,
    check_sample,
    draw_sample,
    rows_by_class,
    whole_rows,
)


class Resample(RowSampler):
    """Draws a random sample of the first batch that keeps, or evens out, the shares of the classes.

    The output is grouped by class, and each class's size is rounded down.
    """

    handles = BY_CLASS
    supervised = True

    bias: Annotated[
        float, Option("-B", "0 keeps the classes' shares, and 1 makes them equal.", min=0, max=1)
    ] = 0.0
    seed: Seed = 1
    percent: SamplePercent = 100.0
    no_replacement: NoReplacement = False
    invert: InvertSample = False

    def __post_init__(self) -> None:
        check_sample(self.percent, self.no_replacement, self.invert)

    def sample(self, data: Dataset) -> Dataset:
        groups = rows_by_class(data)
        labelled = sum(map(len, groups))
        random = Random(self.seed)
        drawn = [np.empty(0, dtype=np.intp)]
        for rows in groups:
            full_size = (1 - self.bias) * len(rows) + self.bias * labelled / len(groups)
            size = whole_rows(self.percent / 100 * full_size)
            drawn.append(draw_sample(rows, size, random, self.no_replacement, self.invert))
        return data.take(np.concatenate(drawn))
