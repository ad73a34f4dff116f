"""A fitted logistic model: its probabilities and its text."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from wekalike.plugin import Floats, Header, Ints, Record, about_equal, num, total
from wekalike_plugins.classifiers.functions._logit_boost._scoring import Sample
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import FillValues


class BoostedLines(Record):
    """A line per class on each of the input `columns` that boosting has used.

    A class's score sums, over the columns, its line less the mean of all K lines, times (K-1)/K.
    The probabilities are the softmax of the scores.
    """

    columns: Ints
    lines: Floats  # [column, offset or slope, class]

    @classmethod
    def of(cls, lines: Floats) -> Self:
        """From lines on every column, most of which may be zero."""
        columns = np.flatnonzero(lines.any(axis=(1, 2)))
        return cls(columns=columns, lines=lines[columns])

    def probabilities(self, cells: Floats, rows: Ints) -> Floats:
        used = cells[np.ix_(rows, self.columns)]
        return Sample(used, np.arange(len(rows)), self.lines.shape[2]).probabilities(self.lines)

    @property
    def used_columns(self) -> int:
        """How many columns have a slope that counts, for any class."""
        classes = self.lines.shape[2]
        slopes = self.lines[:, 1] * ((classes - 1) / classes)
        return sum(not all(about_equal(slope, 0) for slope in row) for row in slopes.tolist())

    def describe(self, classes: Sequence[str], names: Sequence[str], decimals: int) -> str:
        def text(value: float) -> str:
            return num(value, decimals, width=decimals + 2)

        factor = (len(classes) - 1) / len(classes)
        parts = []
        for label, (offsets, slopes) in zip(classes, self.lines.T, strict=True):
            terms = [
                f"[{names[column]}] * {text(slope * factor)}"
                for column, slope in zip(self.columns.tolist(), slopes.tolist(), strict=True)
                if not about_equal(slope * factor, 0)
            ]
            parts.append(f"\nClass {label} :\n{text(total(offsets) * factor)} + \n")
            parts.append(" +\n".join(terms) + "\n" if terms else "")
        return "".join(parts)

    def validate(self, inputs: int, classes: int) -> None:
        columns, lines = self.columns, self.lines
        if columns.dtype != np.intp or columns.ndim != 1:
            raise ValueError("a logistic model's columns are of the wrong type")
        if ((columns < 0) | (columns >= inputs)).any():
            raise ValueError("a logistic model reads a column that the data does not have")
        is_plain = lines.dtype == np.float64 and lines.flags.c_contiguous
        if not is_plain or lines.shape != (len(columns), 2, classes):
            raise ValueError("a logistic model's lines do not fit its columns and classes")


def validate_filler(filler: FillValues, header: Header) -> None:
    """Also check that the class is nominal, without which no logistic model makes sense."""
    if not header.classes or filler.fills.shape != (len(header.attributes),):
        raise ValueError("the model does not fit its header")
    filler.validate(header)
    if np.isnan(np.delete(filler.fills, header.class_position)).any():
        raise ValueError("the model has nothing to put in the place of a missing value")
