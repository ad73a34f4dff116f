"""The cells that a clusterer works on, and how their gaps are filled."""

import numpy as np

from wekalike.plugin import Bools, DataError, Dataset, Floats, Header, Ints, require_memory
from wekalike_plugins.filters.unsupervised.attribute.replace_missing_values import (
    ReplaceMissingValues,
)

_ROWS_ABREAST = 32
_COPIES = 3  # The cells as they are, filled, and scaled.


def training_cells(data: Dataset) -> Floats:
    require_memory(8 * _COPIES * len(data) * len(data.columns), "Clustering these rows")
    cells = data.values
    if np.isinf(cells).any():
        name = data.header.names[np.isinf(cells).any(axis=0).argmax()]
        raise DataError(f"{name!r} holds an infinite value. Write ? for it if it is unknown.")
    return cells


def learn_fills(data: Dataset) -> Floats:
    """The mean or the mode of each column."""
    return ReplaceMissingValues().train(data).fills


def filled(cells: Floats, fills: Floats | None) -> Floats:
    gaps = np.isnan(cells)
    return np.where(gaps, fills, cells) if fills is not None and gaps.any() else cells


def ranges(cells: Floats) -> tuple[Floats, Floats]:
    """The least and the greatest known value of each column; 0 if there is none."""
    # NumPy reduces narrow rows slowly, so many are laid side by side first.
    whole, width = len(cells) - len(cells) % _ROWS_ABREAST, cells.shape[1]
    wide = cells[:whole].reshape(-1, _ROWS_ABREAST * width)

    def extremes(pick: np.ufunc) -> Floats:
        candidates = pick.reduce(wide, initial=np.nan).reshape(-1, width)
        return np.asarray(np.nan_to_num(pick.reduce(np.vstack([candidates, cells[whole:]]))))

    return extremes(np.fmin), extremes(np.fmax)


def nominal_columns(header: Header) -> Bools:
    return np.array([attribute.is_nominal for attribute in header.attributes], dtype=bool)


def label_starts(header: Header, per_number: int = 0) -> Ints:
    """Where each attribute's slots start, and the end. Labels have one each, and then one more."""
    sizes = (len(each.labels) + 1 if each.is_nominal else per_number for each in header.attributes)
    return np.cumsum([0, *sizes], dtype=np.intp)


def check_shape(shape: tuple[int, ...], *arrays: Floats | Ints | None) -> None:
    """For a model's `validate`."""
    for array in arrays:
        if array is not None and (array.shape != shape or array.itemsize != 8):
            raise ValueError("an array does not fit the header or the clusters")
