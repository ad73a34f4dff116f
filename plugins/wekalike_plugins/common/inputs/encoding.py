"""How rows become numeric inputs."""

from typing import Self

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Record
from wekalike_plugins.common.batches import batches
from wekalike_plugins.common.inputs._encode import column_ranges, write_inputs
from wekalike_plugins.common.inputs.columns import InputColumns, input_columns
from wekalike_plugins.common.vectors.columns import stored_cells


class InputEncoding(Record):
    """Input c is `(column c - centres[c]) / scales[c]`, or 0 where that is NaN.

    So a missing value gives 0. So does any value in a column that had none known in training,
    since its centre is NaN. No scale is 0.
    """

    columns: InputColumns
    indicators: bool  # False if nominal attributes are fed as the index of their label.
    centres: Floats
    scales: Floats

    @classmethod
    def learn(cls, data: Dataset, *, indicators: bool, scaled: bool) -> Self:
        """If `scaled`, each column's range in `data` becomes -1 to 1."""
        columns = input_columns(data.header, indicators)
        centres, scales = np.zeros(len(columns)), np.ones(len(columns))
        if scaled:
            lows, highs = np.full(len(columns), np.inf), np.full(len(columns), -np.inf)
            for _, batch in batches(data, len(columns)):
                low, high = column_ranges(*stored_cells(batch, columns.attributes), columns.labels)
                lows, highs = np.minimum(lows, low), np.maximum(highs, high)
            with np.errstate(all="ignore"):
                centres, scales = (highs + lows) / 2, (highs - lows) / 2
            scales[(scales == 0) | np.isnan(centres)] = 1
        return cls(columns=columns, indicators=indicators, centres=centres, scales=scales)

    def write(self, data: Dataset, inputs: Floats) -> None:
        """Fill `inputs`, of one row per row of `data` and one column per input."""
        for rows, batch in batches(data, len(self.columns)):
            cells = stored_cells(batch, self.columns.attributes)
            write_inputs(*cells, self.columns.labels, self.centres, self.scales, inputs[rows])

    def validate(self, header: Header) -> None:
        self.columns.validate(header, indicators=self.indicators)
        for array in (self.centres, self.scales):
            if array.dtype != np.float64 or array.shape != (len(self.columns),):
                raise ValueError("the scaling does not fit the input columns")
