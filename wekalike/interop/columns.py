"""What all conversions share: labels as cells, weights, and the header to imitate."""

import numbers
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from wekalike.arrays import Array, Floats
from wekalike.data import Attribute, Dataset, Kind
from wekalike.data.spelling import label_indices
from wekalike.errors import DataError

Unseen: TypeAlias = Literal["error", "missing"]
"""What becomes of a label that the training header does not declare."""

_LABELS_IN_MESSAGE = 10


def label_text(value: object) -> str:
    """A value as a label. 1.0 reads as 1, because one gap turns a column's integers to floats."""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    return value.decode() if isinstance(value, bytes) else str(value)


def nominal_attribute(name: str, values: Iterable[object]) -> Attribute:
    return Attribute.nominal(name, dict.fromkeys(map(label_text, values)))


def nominal_cells(
    attribute: Attribute, codes: Array, values: Sequence[object], unseen: Unseen = "error"
) -> Floats:
    """The cells for `values[codes]`, where the code -1 is missing."""
    texts = list(map(label_text, values))
    mapping = np.append(
        label_indices(texts, attribute.labels, by_value=bool(attribute.role)), np.nan
    )
    cells: Floats = mapping[codes]
    undeclared = np.flatnonzero(np.isnan(cells) & (codes >= 0))
    if undeclared.size and unseen == "error":
        row = undeclared[0]
        shown = ", ".join(attribute.labels[:_LABELS_IN_MESSAGE])
        more = ", ..." if len(attribute.labels) > _LABELS_IN_MESSAGE else ""
        raise DataError(
            f"Row {row + 1} has the label {label_text(values[codes[row]])!r} for "
            f"{attribute.name!r}, whose labels are {shown}{more}. Declare it, or make it missing."
        )
    return cells


def factorize(values: Iterable[Any]) -> tuple[Array, list[Any]]:
    """Each value's place among the distinct ones, or -1 for None and NaN; and those values."""
    values = list(values)
    places = dict.fromkeys(values, -1)  # Each NaN is a key of its own, and is found by identity.
    known = [value for value in places if not _is_missing(value)]
    places.update(zip(known, range(len(known)), strict=True))
    return np.fromiter(map(places.__getitem__, values), np.intp, len(values)), known


def cells_from(codes: Array) -> Floats:
    return np.where(codes < 0, np.nan, codes)


def as_numbers(values: Any, what: str) -> Floats:
    """A copy as floats, with None and masked cells missing."""
    try:
        array = np.asanyarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype} values")
        return np.asarray(np.ma.filled(array.astype(np.float64, order="C"), np.nan))
    except (TypeError, ValueError) as error:
        raise DataError(f"{what} must hold real numbers only: {error}.") from None


def checked_weights(weights: ArrayLike | None, rows: int) -> Floats | None:
    if weights is None:
        return None
    values = as_numbers(weights, "The list of weights")
    if values.shape != (rows,):
        raise DataError(f"There are {rows} rows, and the weights have the shape {values.shape}.")
    if not (np.isfinite(values) & (values >= 0)).all():
        raise DataError("Weights must be finite numbers, and none may be negative.")
    return values


def unused_name(name: str, taken: Sequence[str]) -> str:
    while name in taken:
        name += "_"
    return name


def refuse_kinds(attributes: Iterable[Attribute], kinds: set[Kind], form: str) -> None:
    for attribute in attributes:
        if attribute.kind in kinds:
            raise DataError(
                f"{form} cannot hold the {attribute.kind.value} attribute {attribute.name!r}. "
                "Drop it with the Remove filter."
            )


def refuse_weights(data: Dataset, cure: str) -> None:
    if (data.weights != 1).any():
        raise DataError(
            f"The rows of {data.header.relation!r} have weights, which would be lost. {cure}, "
            "and drop_weights=True leaves them out."
        )


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, numbers.Real) and value != value)
