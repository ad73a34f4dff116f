"""Splitting off the first rows."""

from typing import Annotated

from wekalike.plugin import Dataset, Option
from wekalike.plugin.evaluation import percentage_split
from wekalike_plugins.filters._sampling import WITHOUT_WEIGHTS, RowSampler


class RemovePercentage(RowSampler):
    """Drops a share of the rows from the front of the first batch."""

    handles = WITHOUT_WEIGHTS

    percent: Annotated[float, Option("-P", "The share to drop, in percent.", min=0, max=100)] = 50.0
    invert: Annotated[bool, Option("-V", "Keep only that share.")] = False

    def sample(self, data: Dataset) -> Dataset:
        front, rest = percentage_split(len(data), self.percent, None)
        return data.take(front if self.invert else rest)
