"""Changing labels at random."""

from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import DataError, Dataset, Ints, Option, Random, Seed
from wekalike.plugin.options import Codec
from wekalike_plugins.common.options import WHOLE_REAL
from wekalike_plugins.filters._draws import draw_cycle
from wekalike_plugins.filters._relabelling import NominalColumn, nominal_column
from wekalike_plugins.filters._sampling import WITHOUT_WEIGHTS, RowSampler

_WHOLE_PERCENT = Codec("N", WHOLE_REAL.parse, lambda value: int(WHOLE_REAL.convert(value)))


class AddNoise(RowSampler):
    """Gives a share of each label's rows another label, in the first batch alone."""

    handles = WITHOUT_WEIGHTS
    checked_with: ClassVar = "-C 4"

    column: NominalColumn = "last"
    missing_too: Annotated[bool, Option("-M", "Treat missing as one more label.")] = False
    percent: Annotated[
        int, Option("-P", "The percentage of rows to change.", min=0, max=100, codec=_WHOLE_PERCENT)
    ] = 10
    seed: Seed = 1

    def sample(self, data: Dataset) -> Dataset:
        column, attribute = nominal_column(data.header, self.column, self)
        count = len(attribute.labels)
        if count + self.missing_too < 2:
            raise DataError(f"AddNoise needs a second label to change {attribute.name!r} to.")
        labels = np.fmin(data.column(column), count).astype(np.intp)  # Missing is the last.
        rows, random = self._chosen_rows(labels, count), Random(self.seed)
        labels[rows] = [self._other(label, count, random) for label in labels[rows].tolist()]
        noisy = data.with_class(column).with_targets(np.where(labels < count, labels, np.nan))
        return noisy.with_class(data.header.class_index)

    def _chosen_rows(self, labels: Ints, count: int) -> Ints:
        """In a random order, the first rows of each label, up to its share."""
        order = draw_cycle(len(labels), Random(self.seed))
        visited, sizes = labels[order], np.bincount(labels, minlength=count + 1)
        quotas = (sizes / 100 * self.percent + 0.5).astype(np.intp)
        quotas[count] *= self.missing_too
        places = np.empty(len(labels), dtype=np.intp)
        places[np.argsort(visited, kind="stable")] = np.arange(len(labels))
        return order[places - (np.cumsum(sizes) - sizes)[visited] < quotas[visited]]

    def _other(self, label: int, count: int, random: Random) -> int:
        if count == 2 and label < count:
            return 1 - label
        while (other := int(random.next_double() * (count + self.missing_too))) == label:
            pass
        return other
