"""A formula applied to every number."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np

from wekalike.plugin import RANGE, Array, Attribute, Dataset, Filter, Floats, Header, Option, warn
from wekalike_plugins.common.options import IncludeClass, treated
from wekalike_plugins.common.recoding import recode
from wekalike_plugins.common.statistics import column_ranges, missing_counts
from wekalike_plugins.common.totals import column_moments
from wekalike_plugins.filters._bins import numeric_columns
from wekalike_plugins.filters._cell_map import CellMap, finite_or_missing, marked
from wekalike_plugins.filters._expressions.evaluation import (
    NUMBER,
    Value,
    column_of,
    evaluate,
    variable_names,
)
from wekalike_plugins.filters._expressions.syntax import EXPRESSION

_STATISTICS = ("MIN", "MAX", "MEAN", "SD", "COUNT", "SUM", "SUMSQUARED")


class CellFormula(CellMap):
    expression: str
    statistics: Floats  # a row for each of _STATISTICS, and a column for each attribute

    def convert(self, values: Floats, columns: Array) -> Floats:
        return self._results(values, columns, Dataset.empty(self.output))

    def transform(self, data: Dataset) -> Dataset:
        if not self._read_columns(data.header):
            return super().transform(data)
        # Each cell needs its row, so nothing is saved by passing over the zeros of sparse rows.
        columns, cells = np.flatnonzero(self.chosen), data.values.copy()
        values = cells[:, columns]
        cells[:, columns] = np.where(np.isnan(values), values, self._results(values, columns, data))
        return Dataset(
            self.output, cells, data.weights, pools=data.pools, sparse_rows=data.sparse_rows
        )

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return {*outputs, *self._read_columns(header)}

    def _read_columns(self, header: Header) -> list[int]:
        names = variable_names(self.expression).difference(["A", *_STATISTICS])
        return [column_of(name, header) for name in sorted(names)]

    def _results(self, values: Floats, columns: Array, data: Dataset) -> Floats:
        used = variable_names(self.expression)
        variables = {"A": Value(values)} | {
            name: Value(row[None, columns])
            for name, row in zip(_STATISTICS, self.statistics, strict=True)
            if name in used
        }
        result = evaluate(self.expression, data, NUMBER, variables)
        return np.where(result.read_missing, np.nan, finite_or_missing(result.cells))


class MathExpression(Filter):
    """Replaces each number A by a formula of it, as in log(A + 1) or (A - MEAN)/SD.

    MIN, MAX, MEAN, SD, COUNT, SUM and SUMSQUARED describe the attribute in the first batch, and
    a1, a2 and so on are the row's values. A result that is no finite number is missing.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import MathExpression
    >>> _, shares = MathExpression(expression="A/MAX").fit(wekalike.load_dataset("iris"))
    >>> shares.x[0].round(2).tolist()
    [0.65, 0.8, 0.2, 0.08]
    """

    expression: Annotated[str, Option("-E", "The formula.", codec=EXPRESSION)] = "(A-MIN)/(MAX-MIN)"
    invert: Annotated[bool, Option("-V", "Convert only the range of -R instead.")] = False
    ignored: Annotated[
        str, Option("-R", "The attributes to leave as they are, as in 1,3-5.", codec=RANGE)
    ] = ""
    include_class: IncludeClass = False

    def train(self, data: Dataset) -> CellFormula:
        header = data.header
        chosen = marked(header, numeric_columns(header, self.ignored, not self.invert))
        model = CellFormula(
            output=header,
            chosen=chosen & treated(header, self.include_class),
            expression=self.expression,
            statistics=self._statistics(data),
        )
        return model.with_scaled_dates_numeric(data)

    def first_batch(self, model: CellFormula, data: Dataset) -> Dataset:
        output = model.transform(data)
        if (lost := missing_counts(output) - missing_counts(data)).any():
            warn(
                f"MathExpression has no finite result for {lost.sum():,} of the values, first in "
                f"{data.header.names[int(np.argmax(lost > 0))]!r}. They are missing."
            )
        return output

    def _statistics(self, data: Dataset) -> Floats:
        statistics = np.zeros((len(_STATISTICS), len(data.header.attributes)))
        used = variable_names(self.expression)
        if used.intersection(_STATISTICS[:2]):
            statistics[:2] = column_ranges(data)
        if used.intersection(_STATISTICS[2:]):
            counts, sums, means, variances = column_moments(data.cells, data.weights)
            statistics[2:6] = means, np.sqrt(variances), counts, sums
        if "SUMSQUARED" in used:
            with np.errstate(over="ignore"):
                squares = recode(data, _as_numbers(data.header), lambda values, _: values * values)
            statistics[6] = column_moments(squares.cells, data.weights)[1]
        return statistics


def _as_numbers(header: Header) -> Header:
    return Header(header.relation, tuple(map(Attribute, header.names)))
