"""The attributes other than the class, as learners that do arithmetic on them want them."""

import numpy as np

from wekalike.plugin import Bools, DataError, Dataset, Floats, SparseCells

LARGEST_VALUE = 1e150
MOST_DEVIATIONS_FROM_ZERO = 1e5
ROUNDING_SHARE = 1e-13
NOISE_SHARE = 1e-7
"""A regression's term that moves the class by less than this share of its spread stands for 0."""


def sparse_features(data: Dataset) -> SparseCells:
    """`data.x` in sparse form, however the cells are stored."""
    if not data.is_sparse:
        return SparseCells.from_dense(data.x)
    cells = data.sparse_cells()
    class_position = data.header.class_position
    kept = cells.columns != class_position
    columns = cells.columns[kept]
    return SparseCells(
        cells.starts - np.searchsorted(np.flatnonzero(~kept), cells.starts),
        columns - (columns > class_position),
        cells.values[kept],
        cells.width - 1,
    )


def refuse_huge_values(scheme: str, data: Dataset) -> None:
    """For learners that add up squares, which these would make infinite."""
    cells = data.cells
    if isinstance(cells, SparseCells):
        columns = cells.columns[_is_huge(cells.values)].tolist()
    else:
        columns = np.flatnonzero(_is_huge(cells).any(axis=0)).tolist()
    if columns:
        raise DataError(
            f"{scheme} cannot learn from the infinite or huge value in "
            f"{data.header.names[columns[0]]!r}. Scale it down, or replace it with ?."
        )


def bounded(values: Floats) -> Floats:
    """New rows' values, held where a weighted sum of them stays finite."""
    return np.clip(values, -LARGEST_VALUE, LARGEST_VALUE)


def is_far_from_zero(means: Floats, deviations: Floats) -> Bools:
    """Whether raw sums of such values, Unix times for one, cancel unless they are shifted first."""
    return np.abs(means) > MOST_DEVIATIONS_FROM_ZERO * deviations


def varies(means: Floats, deviations: Floats) -> Bools:
    """Whether by more than rounding does, as when a constant's mean fills in its missing values."""
    return deviations > ROUNDING_SHARE * np.abs(means)


def _is_huge(values: Floats) -> Bools:
    return (values > LARGEST_VALUE) | (values < -LARGEST_VALUE)
