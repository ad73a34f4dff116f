"""Data sets to and from NumPy arrays and SciPy sparse matrices."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import ArrayLike

from wekalike.arrays import Array, Floats
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.data.conform import Like, inputs_of
from wekalike.data.labels import class_values
from wekalike.errors import DataError
from wekalike.interop.columns import (
    as_numbers,
    checked_weights,
    factorize,
    nominal_attribute,
    nominal_cells,
    refuse_kinds,
    refuse_weights,
    unused_name,
)

if TYPE_CHECKING:
    from scipy.sparse import csr_array, sparray, spmatrix

_POOLED = {Kind.STRING, Kind.RELATIONAL}


def from_numpy(
    x: ArrayLike,
    y: ArrayLike | None = None,
    *,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
    regression: bool | None = None,
    like: Like | None = None,
) -> Dataset:
    """A data set with a numeric attribute per column of `x`, in which NaN is missing.

    `y` becomes the class: numeric if it holds floats, else nominal with sorted labels, unless
    `regression` says which. With `like`, the rows get that header: `x` has a column per
    attribute but the class, with indices for nominal ones, and `y` may be left out.
    """
    if hasattr(x, "tocsr"):
        raise DataError("x is a sparse matrix. Convert it with from_scipy.")
    cells = as_numbers(x, "x")
    if cells.ndim != 2:
        raise DataError(f"x must have rows and columns, and its shape is {cells.shape}.")
    header, targets = _header_and_targets(cells.shape, y, names, regression, like)
    if targets is not None:
        cells = np.insert(cells, header.class_position, targets, axis=1)
    return Dataset(header, cells, checked_weights(weights, len(cells)))


def from_scipy(
    x: "sparray[Any, Any] | spmatrix[Any]",
    y: ArrayLike | None = None,
    *,
    weights: ArrayLike | None = None,
    names: Sequence[str] | None = None,
    regression: bool | None = None,
    like: Like | None = None,
) -> Dataset:
    """As `from_numpy`, for a sparse matrix of any format. The data set is sparse too."""
    from scipy.sparse import csr_array

    matrix = csr_array(cast(Any, x), copy=True)
    if matrix.ndim != 2:
        raise DataError(f"x must have rows and columns, and its shape is {matrix.shape}.")
    matrix.sum_duplicates()
    header, targets = _header_and_targets(matrix.shape, y, names, regression, like)
    columns = np.array(header.feature_indices, dtype=np.int32)[matrix.indices]
    values = as_numbers(matrix.data, "x")
    cells = SparseCells(matrix.indptr.astype(np.intp), columns, values, len(header.attributes))
    if targets is not None:
        cells = cells.with_column(header.class_position, targets)
    return Dataset(header, cells, checked_weights(weights, cells.shape[0]))


def to_numpy(data: Dataset, *, drop_weights: bool = False) -> tuple[Floats, Array]:
    """`(x, y)`: the cells of all attributes but the class, and the class's labels or numbers.

    A nominal cell of `x` is its label's index, and a date is milliseconds since 1970. Without a
    chosen class, the last attribute is it. Weighted rows need `drop_weights`, and then their
    weights are `data.weights`.
    """
    data = _with_plain_cells(data, drop_weights)
    return np.array(data.x), class_values(data.header.class_attribute, data.targets)


def to_scipy(data: Dataset, *, drop_weights: bool = False) -> "tuple[csr_array[np.float64], Array]":
    """As `to_numpy`, with `x` in compressed sparse rows."""
    from scipy.sparse import csr_array

    data = _with_plain_cells(data, drop_weights)
    cells = data.select(data.header.feature_indices).sparse_cells()
    # SciPy widens both index arrays to the wider of the two, and scikit-learn wants 32 bits.
    starts = cells.starts.astype(np.int32) if len(cells.values) < 2**31 else cells.starts
    matrix = csr_array((cells.values, cells.columns, starts), shape=cells.shape, copy=True)
    return matrix, class_values(data.header.class_attribute, data.targets)


def matrix_header(width: int, names: Sequence[str] | None = None) -> Header:
    """Numeric attributes, by default named x0, x1 and so on."""
    if names is None:
        names = [f"x{column}" for column in range(width)]
    return Header("data", tuple(Attribute(str(name)) for name in names))


def _with_plain_cells(data: Dataset, drop_weights: bool) -> Dataset:
    if not drop_weights:
        refuse_weights(data, "Take them from data.weights")
    refuse_kinds(data.header.attributes, _POOLED, "A matrix")
    return data.with_default_class()


def _header_and_targets(
    shape: tuple[int, ...],
    y: ArrayLike | None,
    names: Sequence[str] | None,
    regression: bool | None,
    like: Like | None,
) -> tuple[Header, Floats | None]:
    rows, width = shape
    values = None if y is None else np.asanyarray(y)
    if values is not None and values.shape != (rows,):
        raise DataError(f"y must have one value for each of {rows} rows, not shape {values.shape}.")
    header = matrix_header(width, names) if like is None else _header_like(like, names, y)
    if width != len(header.features):
        raise DataError(f"x has {width} columns, and {len(header.features)} are expected.")
    if values is None:
        return header, None if header.class_index is None else np.full(rows, np.nan)
    if like is None:
        return _with_class(header, values, regression)
    if header.class_attribute.is_nominal:
        return header, nominal_cells(header.class_attribute, *factorize(values.tolist()))
    return header, as_numbers(values, "y")


def _header_like(like: Like, names: Sequence[str] | None, y: ArrayLike | None) -> Header:
    header = inputs_of(like).header
    refuse_kinds(header.attributes, _POOLED, "A matrix")
    if header.class_index is None and y is not None:
        header = header.with_class(-1)
    if names is not None and list(map(str, names)) != [each.name for each in header.features]:
        raise DataError("With like, x must have the header's features in order. names differs.")
    return header


def _with_class(features: Header, y: Array, regression: bool | None) -> tuple[Header, Floats]:
    name = unused_name("class", features.names)
    if y.dtype.kind == "f" if regression is None else regression:
        target, targets = Attribute(name), as_numbers(y, "y")
    else:
        codes, labels = factorize(y.tolist())
        in_order = sorted(labels, key=lambda label: (isinstance(label, str), label))
        target = nominal_attribute(name, in_order)
        targets = nominal_cells(target, codes, labels)
    attributes = (*features.attributes, target)
    return Header(features.relation, attributes, len(features.attributes)), targets
