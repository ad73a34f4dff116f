"""A fitted logistic model: its probabilities and its text."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from wekalike.plugin import Bools, Floats, Header, Ints, Record
from wekalike.plugin.java import EPSILON, nonzero_num, num, row_totals, total
from wekalike_plugins.common.fill_values import FillValues
from wekalike_plugins.common.logit_boost._scoring import ScoredRows
from wekalike_plugins.common.logit_boost.design_matrix import DesignMatrix

_LEAST_EFFECT = 0.005
"""A term that moves a score by this much counts, however small its slope is."""


class BoostedLines(Record):
    """A line per class on each of the input `columns` that boosting has used.

    A class's score sums, over the columns, its line less the mean of all K lines, times (K-1)/K.
    The probabilities are the softmax of the scores.
    """

    columns: Ints
    lines: Floats  # [column, offset or slope, class]
    spans: Floats | None = None  # by column: how far its training values lie apart

    @classmethod
    def of(cls, lines: Floats, spans: Floats) -> Self:
        """From lines on every column, most of which may be zero."""
        columns = np.flatnonzero(lines.any(axis=(1, 2)))
        return cls(columns=columns, lines=lines[columns], spans=spans[columns])

    def write_probabilities(self, cells: DesignMatrix, rows: Ints, result: Floats) -> None:
        """Fill `result[rows]` from those rows of the cells."""
        scored = ScoredRows(cells, rows, self.lines.shape[2])
        scored.write_probabilities(self.lines, self.columns, result, rows)

    @property
    def used_columns(self) -> int:
        """How many columns have a slope that counts, for any class."""
        return int(self._terms()[1].any(axis=0).sum())

    def describe(self, classes: Sequence[str], names: Sequence[str], decimals: int) -> str:
        # Without the spans, a small slope cannot be told from one that does not matter.
        slope_text = num if self.spans is None else nonzero_num
        width, factor = decimals + 2, (len(classes) - 1) / len(classes)
        parts = []
        for label, offsets, slopes, counts in zip(
            classes, self.lines[:, 0].T, *self._terms(), strict=True
        ):
            terms = [
                f"[{names[column]}] * {slope_text(slope, decimals, width=width)}"
                for column, slope in zip(self.columns[counts], slopes[counts], strict=True)
            ]
            intercept = num(total(offsets) * factor, decimals, width=width)
            parts.append(f"\nClass {label} :\n{intercept} + \n")
            parts.append(" +\n".join(terms) + "\n" if terms else "")
        return "".join(parts)

    def _terms(self) -> tuple[Floats, Bools]:
        """By class and column: the slope as it is printed, and whether it counts."""
        classes = self.lines.shape[2]
        slopes = self.lines[:, 1].T * ((classes - 1) / classes)
        effects = np.abs(slopes) * (0 if self.spans is None else self.spans)
        return slopes, (np.abs(slopes) >= EPSILON) | (effects >= _LEAST_EFFECT)

    def validate(self, inputs: int, classes: int) -> None:
        columns, lines = self.columns, self.lines
        if columns.dtype != np.intp or columns.ndim != 1 or not columns.flags.c_contiguous:
            raise ValueError("a logistic model's columns are of the wrong type")
        if ((columns < 0) | (columns >= inputs)).any():
            raise ValueError("a logistic model reads a column that the data does not have")
        is_plain = lines.dtype == np.float64 and lines.flags.c_contiguous
        if not is_plain or lines.shape != (len(columns), 2, classes):
            raise ValueError("a logistic model's lines do not fit its columns and classes")
        if self.spans is not None and self.spans.shape != columns.shape:
            raise ValueError("a logistic model's spans do not fit its columns")


def rule_out(empty_classes: tuple[int, ...], probabilities: Floats) -> Floats:
    """Where a class without rows would be predicted, share its probability among the others.

    Its score is a line like any other, which can lead before the first round, or far from the data.
    """
    if 0 < len(empty_classes) < probabilities.shape[1]:
        empty = list(empty_classes)
        rows = probabilities[:, empty].max(axis=1) >= probabilities.max(axis=1) - EPSILON
        others = np.maximum(probabilities[rows], np.finfo(np.float64).tiny)
        others[:, empty] = 0
        probabilities[rows] = others / row_totals(others)[:, None]
    return probabilities


def validate_empty_classes(empty_classes: tuple[int, ...], header: Header) -> None:
    if not set(empty_classes) <= set(range(header.outputs)):
        raise ValueError("the classes without rows do not fit the header")


def validate_filler(filler: FillValues, header: Header) -> None:
    """Also check that the class is nominal, without which no logistic model makes sense."""
    if not header.classes or filler.fills.shape != (len(header.attributes),):
        raise ValueError("the model does not fit its header")
    filler.validate(header)
    fillable = [bool(each.labels) or not each.is_nominal for each in header.features]
    if np.isnan(np.delete(filler.fills, header.class_position)[fillable]).any():
        raise ValueError("the model has nothing to put in the place of a missing value")
