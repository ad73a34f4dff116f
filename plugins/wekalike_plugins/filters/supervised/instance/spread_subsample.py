"""Thinning out the large classes."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Option, Random, Seed
from wekalike.plugin.java import total
from wekalike_plugins.common.options import WHOLE_REAL
from wekalike_plugins.filters._draws import draw_distinct
from wekalike_plugins.filters._sampling import BY_CLASS, RowSampler, rows_by_class, whole_rows


class SpreadSubsample(RowSampler):
    """Draws a sample of the first batch in which no class outnumbers the rarest by too much."""

    handles = BY_CLASS
    supervised = True

    max_spread: Annotated[
        float,
        Option("-M", "The most rows of a class per row of the rarest; 0 for no limit.", min=0),
    ] = 0.0
    max_count: Annotated[
        float, Option("-X", "The most rows of a class; 0 for no limit.", codec=WHOLE_REAL, min=0)
    ] = 0.0
    seed: Seed = 1
    adjust_weights: Annotated[
        bool, Option("-W", "Weight the rows so that each class weighs what it did before.")
    ] = False

    def sample(self, data: Dataset) -> Dataset:
        groups = rows_by_class(data)
        random = Random(self.seed)
        drawn, weights = [np.empty(0, dtype=np.intp)], [np.empty(0)]
        for rows, size in zip(groups, self._sizes([len(rows) for rows in groups]), strict=True):
            if size:
                drawn.append(rows[draw_distinct(len(rows), size, random)])
                mean_weight = total(data.weights[rows]) / len(rows)
                weights.append(np.full(size, mean_weight * len(rows) / size))
        return data.take(
            np.concatenate(drawn), np.concatenate(weights) if self.adjust_weights else None
        )

    def _sizes(self, counts: list[int]) -> list[int]:
        sizes = counts
        if counts and self.max_spread > 0:
            rarest = min(counts)
            sizes = [whole_rows(min(count, rarest * self.max_spread)) for count in counts]
            sizes[counts.index(rarest)] = rarest
        return [min(size, int(self.max_count)) for size in sizes] if self.max_count else sizes
