"""Keeping the rows that meet a condition."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Filter, FilterModel, Header, Ints, Option
from wekalike_plugins.filters._expressions.evaluation import (
    TRUTH,
    column_of,
    evaluate,
    variable_names,
)
from wekalike_plugins.filters._expressions.syntax import EXPRESSION
from wekalike_plugins.filters.all_filter import Unchanged


class RowCondition(FilterModel):
    expression: str

    def transform(self, data: Dataset) -> Dataset:
        return data.take(self.kept_rows(data))

    def kept_rows(self, data: Dataset) -> Ints:
        holds = evaluate(self.expression, data, TRUTH).cells
        return np.flatnonzero(np.broadcast_to(holds, (len(data), 1)))

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        return {*outputs, *(column_of(name, header) for name in variable_names(self.expression))}


class SubsetByExpression(Filter):
    """Keeps the rows for which a condition holds, as in: a1 > 5 and CLASS is 'yes'.

    A missing number fails every comparison, and a missing label reads as the empty text.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import SubsetByExpression
    >>> iris = wekalike.load_dataset("iris")
    >>> len(SubsetByExpression(expression="a1 > 5 and CLASS regexp '.*setosa'").fit(iris)[1])
    22
    """

    expression: Annotated[str, Option("-E", "The condition.", codec=EXPRESSION)] = "true"
    all_batches: Annotated[bool, Option("-F", "Drop rows of later batches too.")] = False

    def train(self, data: Dataset) -> FilterModel:
        return RowCondition(expression=self.expression) if self.all_batches else Unchanged()

    def first_batch(self, model: FilterModel, data: Dataset) -> Dataset:
        return RowCondition(expression=self.expression).transform(data)
