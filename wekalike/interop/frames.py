"""Data sets to and from pandas."""

import numbers
from collections.abc import Hashable, Iterable
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeAlias, cast

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wekalike.arrays import Array, Floats
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.data.clock import from_local, needs_zone, to_local
from wekalike.data.conform import Inputs, Like, extended, inputs_of, warn_of_new_labels
from wekalike.data.date_patterns import as_resaved
from wekalike.data.labels import indices_of, look_up
from wekalike.data.retyping import written_cells
from wekalike.errors import DataError, did_you_mean
from wekalike.interop.columns import (
    Unseen,
    as_numbers,
    cells_from,
    checked_weights,
    label_text,
    nominal_attribute,
    nominal_cells,
    refuse_kinds,
    refuse_weights,
)
from wekalike.java.dates import DEFAULT_DATE_PATTERN

Column: TypeAlias = "pd.Series[Any]"
Names: TypeAlias = str | Iterable[Hashable]

_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "complex", "empty"}
_DATES = {"datetime64", "datetime", "date"}
_DURATIONS = {"timedelta64", "timedelta"}


def from_pandas(
    frame: pd.DataFrame,
    target: Hashable | None = -1,
    *,
    nominal: Names = (),
    text: Names = (),
    weights: str | ArrayLike | None = None,
    relation: str = "data",
    like: Like | None = None,
    unseen: Unseen = "error",
) -> Dataset:
    """A data set with an attribute per column; the index is left out.

    `target` is the class's name or position, or None. Categorical, boolean and text columns
    become nominal, as do those in `nominal`; those in `text` become string attributes.
    `weights` is a column's name, or a number per row.

    With `like`, the rows get that header: columns are matched by name, the class and columns
    that a model ignores may be absent, and a label that the header does not declare is an error
    or, with `unseen="missing"`, missing.
    """
    if unseen not in ("error", "missing"):
        raise DataError(f'unseen must be "error" or "missing", not {unseen!r}.')
    columns = _columns_by_name(frame)
    if isinstance(weights, str):
        (name,) = _chosen([weights], columns)
        weights = _numbers(columns.pop(name), name)
    if like is None:
        header = Header(relation, _attributes(columns, nominal, text))
        inputs = Inputs(_with_target(header, target))
    else:
        inputs = inputs_of(like)
    return _dataset(inputs, columns, len(frame), checked_weights(weights, len(frame)), unseen)


def frame_rows(frame: pd.DataFrame, inputs: Inputs, *, warns: bool = True) -> Dataset:
    """Rows to predict, in which a new label counts as it does in a file."""
    columns, attributes = _columns_by_name(frame), list(inputs.header.attributes)
    sources, given = inputs.namesakes(columns), list(columns.values())
    for index in inputs.used:
        if attributes[index].is_nominal and (source := sources[index]) is not None:
            values = [value for value in _factorize(given[source])[1] if value not in ("", "?")]
            found = nominal_attribute(attributes[index].name, values)
            attributes[index], _ = extended(attributes[index], found)
    widened = replace(inputs, header=replace(inputs.header, attributes=tuple(attributes)))
    return inputs.conform(
        _dataset(widened, columns, len(frame), None, "missing"), warns=warns
    ).blanked()


def to_pandas(
    data: Dataset, *, weights: str | None = None, drop_weights: bool = False
) -> pd.DataFrame:
    """A frame with a column per attribute, and one named `weights` for the row weights if given.

    Nominal attributes become categorical, and the numeric ones of a sparse data set sparse.
    """
    refuse_kinds(data.header.attributes, {Kind.RELATIONAL}, "A frame")
    columns = {name: _column(data, index) for index, name in enumerate(data.header.names)}
    if weights in columns:
        raise DataError(f"An attribute is named {weights!r}. Give the weights another name.")
    if weights is not None:
        columns[weights] = data.weights
    elif not drop_weights:
        refuse_weights(data, 'weights="weight" keeps them in a column')
    return pd.DataFrame(columns, index=pd.RangeIndex(len(data)), copy=True)


def frame_header(frame: pd.DataFrame, *, text: Names = ()) -> Header:
    """The attributes that `from_pandas` would give a frame, with no class."""
    return Header("data", _attributes(_columns_by_name(frame), (), text))


def holds_text(column: Column) -> bool:
    """Whether a column holds plain strings, and so is neither categorical nor boolean."""
    return _content(column) == "string"


def _columns_by_name(frame: pd.DataFrame) -> dict[str, Column]:
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(f"Expected a pandas DataFrame, not a {type(frame).__name__}.")
    columns = {}
    for name, column in frame.items():
        if str(name) in columns:
            raise DataError(f"Two columns are named {str(name)!r}. Rename one of them.")
        columns[str(name)] = column
    return columns


def _chosen(names: Names, columns: dict[str, Column]) -> list[str]:
    chosen = [names] if isinstance(names, str) else [str(name) for name in names]
    for name in chosen:
        if name not in columns:
            raise DataError(f"The frame has no column named {name!r}.{did_you_mean(name, columns)}")
    return chosen


def _with_target(header: Header, target: Hashable | None) -> Header:
    if target is None:
        return header
    if isinstance(target, int | np.integer) and str(target) not in header.names:
        return header.with_class(int(target))
    return header.with_class(str(target))


def _attributes(columns: dict[str, Column], nominal: Names, text: Names) -> tuple[Attribute, ...]:
    forced = dict.fromkeys(_chosen(nominal, columns), Kind.NOMINAL)
    forced |= dict.fromkeys(_chosen(text, columns), Kind.STRING)
    return tuple(_attribute(name, column, forced.get(name)) for name, column in columns.items())


def _attribute(name: str, column: Column, forced: Kind | None) -> Attribute:
    content = _content(column)
    if forced is Kind.STRING:
        return Attribute(name, Kind.STRING)
    if content == "categorical":
        return nominal_attribute(name, _items(column.cat.categories))
    if content == "boolean":
        return nominal_attribute(name, [False, True])
    if content in _NUMBERS:
        if forced or _merges_as_floats(column):
            return nominal_attribute(name, sorted(column.dropna().unique()))
        return Attribute(name)
    if content in _DURATIONS and not forced:
        return Attribute(name)
    if content in _DATES and not forced:
        return Attribute(name, Kind.DATE, date_format=_date_pattern(_milliseconds(column, name)))
    # In order of appearance, as when the same rows are read from a CSV file.
    return nominal_attribute(name, _factorize(column)[1])


def _merges_as_floats(column: Column) -> bool:
    """Whether whole numbers, such as 19-digit IDs, are too long for a float to tell apart."""
    if _content(column) != "integer" or column.isna().all():
        return False
    if max(-int(column.min()), int(column.max())) <= 2**53:
        return False
    return column.nunique() > column.dropna().astype(float).nunique()


def _date_pattern(instants: Floats) -> str:
    fractions = ".SSS" if (instants % 1000 > 0).any() else ""
    return DEFAULT_DATE_PATTERN + fractions + ("XXX" if needs_zone(instants) else "")


def _content(column: Column) -> str:
    if column.dtype != object:
        return pd.api.types.infer_dtype(column)
    known = column.dropna()
    content = pd.api.types.infer_dtype(known)
    are_numbers = (isinstance(value, numbers.Real | Decimal | np.bool_) for value in known)
    return "floating" if content in ("mixed", "mixed-integer") and all(are_numbers) else content


def _dataset(
    inputs: Inputs, columns: dict[str, Column], rows: int, weights: Floats | None, unseen: Unseen
) -> Dataset:
    header, given = inputs.header, list(columns.values())
    refuse_kinds(header.attributes, {Kind.RELATIONAL}, "A frame")
    inputs.check_names(list(columns))
    is_sparse = any(isinstance(column.dtype, pd.SparseDtype) for column in given)
    builder = (_SparseBuilder if is_sparse else _DenseBuilder)(rows, len(header.attributes))
    pools: dict[int, tuple[str, ...]] = {}
    for index, source in enumerate(inputs.namesakes(columns)):
        attribute = header.attributes[index]
        if source is None:
            builder.add(index, np.full(rows, np.nan))
        elif attribute.kind is Kind.STRING:
            codes, texts = _factorize(given[source])
            pools[index] = tuple(map(label_text, texts))
            builder.add(index, cells_from(codes))
        else:
            builder.add(index, _cells(inputs, index, given[source], unseen))
    return Dataset(header, builder.cells(), weights, pools=pools)


def _cells(inputs: Inputs, index: int, column: Column, unseen: Unseen) -> Floats:
    attribute, is_ignored = inputs.header.attributes[index], index in inputs.ignored
    if attribute.is_nominal:
        codes, values = _factorize(column)
        may_be_new = is_ignored or inputs.is_lenient
        cells = nominal_cells(attribute, codes, values, "missing" if may_be_new else unseen)
        new = codes[np.isnan(cells) & (codes >= 0)]
        was_asked_for = unseen == "missing" and index != inputs.header.class_index
        if new.size and not (is_ignored or was_asked_for):
            warn_of_new_labels({attribute.name: (new.size, label_text(values[new[0]]))})
        return cells
    try:
        is_text = _content(column) in ("string", "mixed", "mixed-integer", "categorical")
        if (is_text and (attribute.role or attribute.kind is Kind.NUMERIC)) or (
            attribute.role == "date" and _content(column) in _NUMBERS
        ):
            codes, values = _factorize(column)
            texts = list(map(label_text, values))
            return written_cells(as_resaved(attribute, texts), texts, codes)
        return (_milliseconds if attribute.kind is Kind.DATE else _numbers)(column, attribute.name)
    except DataError:
        if is_ignored:
            return np.full(len(column), np.nan)
        raise


class _DenseBuilder:
    def __init__(self, rows: int, width: int) -> None:
        self._cells = np.empty((rows, width))

    def add(self, index: int, cells: Floats) -> None:
        self._cells[:, index] = cells

    def cells(self) -> Floats:
        return self._cells


class _SparseBuilder:
    def __init__(self, rows: int, width: int) -> None:
        self._shape = rows, width
        self._entries: list[tuple[Array, Array, Floats]] = []

    def add(self, index: int, cells: Floats) -> None:
        rows = np.flatnonzero(cells)
        self._entries.append((rows, np.full(len(rows), index), cells[rows]))

    def cells(self) -> SparseCells:
        rows, columns, values = map(np.concatenate, zip(*self._entries, strict=True))
        return SparseCells.from_entries(rows, columns, values, self._shape)


def _factorize(column: Column) -> tuple[Array, list[object]]:
    if column.dtype == object:  # Lists and dictionaries cannot be hashed, and True equals 1.
        column = column.map(label_text, na_action="ignore")
    codes, values = pd.factorize(column)
    return codes, _items(values)


def _items(values: Any) -> list[object]:
    """pandas would widen a float32 on the way, which changes its text."""
    array = np.asarray(values)
    return list(array if array.dtype.kind == "f" else values)


def _numbers(column: Column, name: str) -> Floats:
    if _content(column) in _DURATIONS:
        column = pd.to_timedelta(column).dt.total_seconds()
    values = np.asarray(column)
    if values.dtype.kind not in "biufc":
        values = column.astype(object).to_numpy(na_value=np.nan)
    return as_numbers(values, f"The column {name!r}")


def _milliseconds(column: Column, name: str) -> Floats:
    if _content(column) in _NUMBERS and column.notna().any():
        raise DataError(f"The column {name!r} must hold dates, and it holds numbers.")
    try:
        moments = pd.to_datetime(column, utc=True, format="ISO8601")
    except (TypeError, ValueError):
        raise DataError(f"The column {name!r} must hold dates. Use pandas.to_datetime.") from None
    exact = moments.dt.tz_localize(None).to_numpy().astype("datetime64[ms]")
    cells = np.where(np.isnat(exact), np.nan, exact.astype(np.int64))
    has_zone = pd.DatetimeIndex(column.dropna().head(1)).tz is not None
    return cells if has_zone else from_local(cells)


def _column(data: Dataset, index: int) -> Any:
    attribute, cells = data.header.attributes[index], data.column(index)
    if attribute.kind is Kind.NOMINAL:
        return pd.Categorical.from_codes(cast(Any, indices_of(cells)), pd.Index(attribute.labels))
    if attribute.kind is Kind.STRING:
        return look_up(data.pools.get(index, ()), cells)
    if attribute.kind is Kind.DATE:
        if needs_zone(cells):
            return pd.DatetimeIndex(cells.astype("datetime64[ms]"), tz="UTC")
        return to_local(cells).astype("datetime64[ms]")
    return pd.arrays.SparseArray(cells, fill_value=0.0) if data.is_sparse else cells
