"""The linear models at the ends of a tree's branches, or of rules."""

import math

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Ints, Record
from wekalike.plugin.java import nonzero_num, num, row_totals
from wekalike_plugins.common.batches import batches
from wekalike_plugins.common.features import bounded
from wekalike_plugins.common.tree import NodeKind
from wekalike_plugins.common.tree.text import parting_text


class LeafModels(Record):
    features: Ints  # the prepared attributes that have a slope in some model
    slopes: Floats  # by model and feature
    intercepts: Floats  # by model, as are the next two
    counts: Ints  # of training rows
    percentages: Floats  # the error, of the class's standard deviation; NaN if that is 0
    slope_noise: Floats  # by feature: up to this size a slope prints as 0
    intercept_noise: Floats  # by model, likewise
    kind: str  # as the text calls it
    is_smoothed: bool
    decimal_places: int

    def __len__(self) -> int:
        return len(self.intercepts)

    def predict(self, prepared: Dataset, models: Ints) -> Floats:
        """Each row by its own model, as one column."""
        result = self.intercepts[models]
        for rows, batch in batches(prepared, len(prepared.columns)) if self.features.size else ():
            cells = bounded(batch.values[:, self.features])
            result[rows] += row_totals(cells * self.slopes[models[rows]])
        return result[:, None]

    def equation(self, model: int, prepared: Header) -> str:
        lines = [f"\n{prepared.class_attribute.name} = "]
        for place in np.flatnonzero(self.slopes[model]).tolist():
            slope = self._term(self.slopes[model, place], self.slope_noise[place], len(lines) == 1)
            lines.append(f"{slope} * {prepared.names[self.features[place]]} ")
        intercept = self._term(self.intercepts[model], self.intercept_noise[model], False)
        return "\n\t".join([*lines, intercept])

    def fit_text(self, model: int) -> str:
        """Its rows and its error, as in `165/12.903%`."""
        percentage = self.percentages[model]
        error = "" if math.isnan(percentage) else f"/{num(percentage, self.short_decimals)}%"
        return f"{self.counts[model]}{error}"

    def threshold_text(self, threshold: float, neighbours: Floats) -> str:
        return parting_text(NodeKind.AT_MOST, threshold, neighbours.tolist(), self.short_decimals)

    @property
    def short_decimals(self) -> int:
        return max(self.decimal_places - 1, 0)

    def validate(self, prepared: Header) -> None:
        count = self.intercepts.size
        if not (
            self.intercepts.shape == self.counts.shape == self.percentages.shape == (count,)
            and self.slopes.shape == (count, *self.features.shape)
            and self.slope_noise.shape == self.features.shape
            and self.intercept_noise.shape == (count,)
            and np.isin(self.features, prepared.feature_indices).all()
        ):
            raise ValueError("the linear models do not fit the attributes")

    def _term(self, value: float, noise: float, is_first: bool) -> str:
        text = nonzero_num(value if is_first else abs(value), self.decimal_places, negligible=noise)
        return text if is_first else f"{'-' if value < 0 else '+'} {text}"
