"""Zero or not zero."""

import numpy as np

from wekalike.plugin import Array, Attribute, Dataset, Filter, Floats
from wekalike_plugins.common.options import Columns, IncludeClass, InvertColumns, treated
from wekalike_plugins.common.recoding import replace_attributes
from wekalike_plugins.filters._bins import numeric_columns
from wekalike_plugins.filters._cell_map import CellMap, marked


class NonZero(CellMap):
    def convert(self, values: Floats, columns: Array) -> Floats:
        return np.where(values == 0, 0.0, 1.0)


class NumericToBinary(Filter):
    """Turns each numeric attribute into a nominal NAME_binarized: 0 for zero, and otherwise 1."""

    columns: Columns = "first-last"
    invert: InvertColumns = False
    include_class: IncludeClass = False

    def train(self, data: Dataset) -> NonZero:
        header = data.header
        chosen = marked(header, numeric_columns(header, self.columns, self.invert))
        chosen &= treated(header, self.include_class)
        binary = {
            column: [Attribute.nominal(f"{each.name}_binarized", ("0", "1"), each.weight)]
            for column, each in enumerate(header.attributes)
            if chosen[column]
        }
        return NonZero(output=replace_attributes(header, binary)[0], chosen=chosen)
