"""Replacing numbers that are out of bounds."""

import math
from typing import Annotated, Any, ClassVar

import numpy as np

from wekalike.plugin import (
    Array,
    Dataset,
    Filter,
    Floats,
    Option,
)
from wekalike.plugin.options import REAL, Codec
from wekalike_plugins.common.options import (
    Columns,
    InvertColumns,
    treated,
)
from wekalike_plugins.filters._bins import (
    numeric_columns,
)
from wekalike_plugins.filters._cell_map import CellMap, marked

_LARGEST = 1.7976931348623157e308
_WHOLE_FROM = 2.0**52


def _number_or_nan(value: Any) -> float:
    return math.nan if isinstance(value, float) and math.isnan(value) else REAL.convert(value)


_OR_NAN = Codec("X", REAL.parse, _number_or_nan, REAL.text)


class Cleaning(CellMap):
    least: float
    greatest: float
    target: float
    tolerance: float
    replacements: Floats  # for values below, above and close
    decimals: int

    def convert(self, values: Floats, columns: Array) -> Floats:
        distances = np.abs(values - self.target)
        is_close = (distances > 0) & (distances < self.tolerance)
        tests = [values < self.least, values > self.greatest, is_close]
        values = np.select(tests, list(self.replacements), values)
        if self.decimals < 0:
            return values
        scale = 10.0**self.decimals
        scaled = values * scale
        return np.where(np.abs(scaled) < _WHOLE_FROM, np.floor(scaled + 0.5) / scale, values)


class NumericCleaner(Filter):
    """Replaces numbers that are too small, too large or very close to a value, and rounds them.

    Give NaN as a replacement to make such values missing.
    """

    checked_with: ClassVar = "-min 0.5 -min-default NaN -decimals 1"
    waived_checks: ClassVar = {"units": "its bounds are in the units of the attributes"}

    least: Annotated[float, Option("-min", "The least value that stays.")] = -_LARGEST
    if_less: Annotated[
        float, Option("-min-default", "What replaces a value below -min.", codec=_OR_NAN)
    ] = -_LARGEST
    greatest: Annotated[float, Option("-max", "The greatest value that stays.")] = _LARGEST
    if_greater: Annotated[
        float, Option("-max-default", "What replaces a value above -max.", codec=_OR_NAN)
    ] = _LARGEST
    target: Annotated[float, Option("-closeto", "The value that others may be close to.")] = 0.0
    if_close: Annotated[
        float, Option("-closeto-default", "What replaces a close value.", codec=_OR_NAN)
    ] = 0.0
    tolerance: Annotated[
        float, Option("-closeto-tolerance", "A value that differs by less than this is close.")
    ] = 1e-6
    columns: Columns = "first-last"
    invert: InvertColumns = False
    include_class: Annotated[bool, Option("-include-class", "Clean the class too.")] = False
    decimals: Annotated[
        int, Option("-decimals", "Round to this many decimals; -1 does not round.", max=300)
    ] = -1

    def train(self, data: Dataset) -> Cleaning:
        header = data.header
        chosen = marked(header, numeric_columns(header, self.columns, self.invert))
        return Cleaning(
            output=header,
            chosen=chosen & treated(header, self.include_class),
            least=self.least,
            greatest=self.greatest,
            target=self.target,
            tolerance=self.tolerance,
            replacements=np.array([self.if_less, self.if_greater, self.if_close]),
            decimals=self.decimals,
        )
