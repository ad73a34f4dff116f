"""The matrix that logistic models read."""

from wekalike.plugin import Dataset, Floats, require_memory
from wekalike_plugins.classifiers.functions._aligned import aligned_zeros, padded
from wekalike_plugins.classifiers.functions._inputs.encoding import InputEncoding


def empty_cells(rows: int, columns: int) -> Floats:
    """Zeros, with each row padded to whole vectors."""
    width = padded(columns)
    require_memory(8 * rows * width, f"A logistic model's {rows:,} rows of {columns:,} columns")
    return aligned_zeros((rows, width))


def encoded_cells(filled: Dataset) -> Floats:
    """The input columns, unscaled, of data without missing values."""
    encoding = InputEncoding.learn(filled, indicators=True, scaled=False)
    cells = empty_cells(len(filled), len(encoding.columns))
    encoding.write(filled, cells)
    return cells
