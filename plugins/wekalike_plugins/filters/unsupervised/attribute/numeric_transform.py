"""A function applied to every number."""

from dataclasses import replace
from typing import Annotated, ClassVar

from wekalike.plugin import Array, Dataset, Filter, Floats, Option
from wekalike.plugin.options import choice_codec
from wekalike_plugins.common.options import Columns, InvertColumns
from wekalike_plugins.filters._bins import numeric_columns
from wekalike_plugins.filters._cell_map import CellMap, finite_or_missing, marked
from wekalike_plugins.filters._math_functions import MATH_CLASSES, OF_ONE


class CellFunction(CellMap):
    function: str

    def convert(self, values: Floats, columns: Array) -> Floats:
        return finite_or_missing(OF_ONE[self.function](values))


class NumericTransform(Filter):
    """Applies a function such as log or sqrt to the numeric attributes of a range, the class too.

    A result that is no finite number is missing.
    """

    checked_with: ClassVar = "-R 1,2 -M sqrt"

    invert: InvertColumns = False
    columns: Columns = ""
    java_class: Annotated[
        str, Option("-C", "The Java class whose function it is.", codec=choice_codec(MATH_CLASSES))
    ] = MATH_CLASSES[0]
    function: Annotated[
        str,
        Option(
            "-M",
            f"The function: {', '.join(OF_ONE)}.",
            codec=replace(choice_codec(tuple(OF_ONE)), placeholder="NAME"),
        ),
    ] = "abs"

    def train(self, data: Dataset) -> CellFunction:
        chosen = marked(data.header, numeric_columns(data.header, self.columns, self.invert))
        model = CellFunction(output=data.header, chosen=chosen, function=self.function)
        return model.with_scaled_dates_numeric(data)
