"""A new attribute from a formula."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import Attribute, Dataset, Filter, FilterModel, Header, Option
from wekalike_plugins.common.recoding import append_columns
from wekalike_plugins.filters._expressions.evaluation import (
    NUMBER,
    column_of,
    evaluate,
    variable_names,
)
from wekalike_plugins.filters._expressions.syntax import EXPRESSION

_UNNAMED = "expression"


class ComputedColumn(FilterModel):
    output: Header
    expression: str

    def transform(self, data: Dataset) -> Dataset:
        result = evaluate(self.expression, data, NUMBER)
        cells = np.where(result.read_missing, np.nan, result.cells)
        return append_columns(data, self.output, np.broadcast_to(cells, (len(data), 1)))

    def used_columns(self, header: Header, outputs: Sequence[int]) -> Iterable[int]:
        used, added = set(outputs), len(header.attributes)
        if added in used:
            used |= {column_of(name, header) for name in variable_names(self.expression)}
        return used - {added}


class AddExpression(Filter):
    """Appends a numeric attribute that a formula works out for each row, as in a1/a2.

    The attributes are a1, a2 and so on. The result is missing if the formula reads a missing value.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.filters import AddExpression
    >>> _, data = AddExpression(expression="a3*a4", name="area").fit(wekalike.load_dataset("iris"))
    >>> data.header.names[-1], data.column(5)[:2].round(2).tolist()
    ('area', [0.28, 0.28])
    """

    checked_with: ClassVar = "-E a2^2"

    expression: Annotated[str, Option("-E", "The formula.", codec=EXPRESSION)] = "a1^2"
    name: Annotated[str, Option("-N", "The attribute's name; by default, the formula.")] = _UNNAMED

    def train(self, data: Dataset) -> ComputedColumn:
        added = Attribute(self.expression if self.name == _UNNAMED else self.name)
        output = replace(data.header, attributes=(*data.header.attributes, added))
        return ComputedColumn(output=output, expression=self.expression)
