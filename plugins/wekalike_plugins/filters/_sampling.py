"""What the filters that choose rows share."""

from typing import Annotated

import numpy as np

from wekalike.plugin import (
    Dataset,
    Filter,
    FilterModel,
    Handles,
    Ints,
    Option,
    OptionError,
    Random,
    require_memory,
)
from wekalike.plugin.evaluation import fold
from wekalike_plugins.filters._draws import draw_to_end
from wekalike_plugins.filters.all_filter import Unchanged

WITHOUT_WEIGHTS = Filter.handles & ~Handles.WEIGHTS
BY_CLASS = Handles.ANY_ATTRIBUTES | Handles.NOMINAL_CLASS | Handles.ATTRIBUTE_WEIGHTS

SamplePercent = Annotated[
    float, Option("-Z", "The size of the sample, in percent of the rows.", min=0, max=1e12)
]
NoReplacement = Annotated[bool, Option("-no-replacement", "Draw no row twice.")]
InvertSample = Annotated[
    bool, Option("-V", "With -no-replacement, keep the rows that were not drawn.")
]


class RowSampler(Filter):
    """Chooses or weights the rows of the first batch, and lets later batches through."""

    def sample(self, data: Dataset) -> Dataset:
        raise NotImplementedError

    def train(self, data: Dataset) -> Unchanged:
        return Unchanged()

    def first_batch(self, model: FilterModel, data: Dataset) -> Dataset:
        return self.sample(data)


class FoldPicker(RowSampler):
    """Outputs one fold of the first batch."""

    handles = WITHOUT_WEIGHTS

    # Not `seed`, since schemes that hold this filter must not replace it.
    shuffle_seed: Annotated[
        int, Option("-S", "Seed of a shuffle before the split; 0 or less keeps the order.")
    ] = 0
    invert: Annotated[bool, Option("-V", "Output all the other folds instead.")] = False
    folds: Annotated[int, Option("-N", "The number of folds.", min=2)] = 10
    fold: Annotated[int, Option("-F", "The fold to output, from 1.", min=1)] = 1

    def __post_init__(self) -> None:
        if self.fold > self.folds:
            raise OptionError(f"There is no fold -F {self.fold} among -N {self.folds} folds.")

    def arrange(self, data: Dataset, order: Ints) -> Ints:
        """The order in which rows are dealt out to the folds."""
        return order

    def sample(self, data: Dataset) -> Dataset:
        order = np.arange(len(data))
        if self.shuffle_seed > 0:
            order = Random(self.shuffle_seed).shuffled(order)
        split = fold(self.arrange(data, order), self.folds, self.fold - 1)
        return data.take(split.train if self.invert else split.test)


def whole_rows(size: float) -> int:
    """Round down, but not a whole number that rounding has left just short, such as 0.58 * 50."""
    return int(size * (1 + 1e-14))


def check_sample(percent: float, no_replacement: bool, invert: bool) -> None:
    if no_replacement and percent > 100:
        raise OptionError("Resample -no-replacement cannot draw more than -Z 100 percent.")
    if invert and not no_replacement:
        raise OptionError("Resample -V needs -no-replacement.")


def draw_sample(rows: Ints, size: int, random: Random, no_replacement: bool, invert: bool) -> Ints:
    """Draw `size` of the rows; without replacement, all of them at most."""
    if not no_replacement:
        require_memory(32 * size, f"A sample of {size:,} rows")
        return rows[random.draws_below(len(rows), size)]
    order = draw_to_end(rows, size, random)
    undrawn = max(len(rows) - size, 0)
    return order[:undrawn] if invert else order[undrawn:]


def rows_by_class(data: Dataset) -> list[Ints]:
    """The rows of each class that occurs, in label order. Unlabelled rows are left out."""
    labels = data.y
    sizes = np.bincount(labels + 1, minlength=1)
    groups = np.split(np.argsort(labels, kind="stable"), np.cumsum(sizes))
    return [rows for rows in groups[1:] if len(rows)]
