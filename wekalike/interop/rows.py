"""Rows for a fitted model as Python holds them: dicts, arrays and frames. One row is read fast."""

import math
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from wekalike.arrays import Array, Floats
from wekalike.data import Attribute, Dataset, Kind
from wekalike.data.conform import Inputs
from wekalike.data.spelling import MISSING_NUMBERS, label_indices
from wekalike.data.validity import check_indices
from wekalike.data.written import written_cell
from wekalike.errors import DataError
from wekalike.interop.columns import as_numbers, label_text, refuse_kinds

if TYPE_CHECKING:
    import pandas as pd

Rows: TypeAlias = (
    "Dataset | pd.DataFrame | pd.Series[Any] | Mapping[Any, Any] | Sequence[Any] | Array"
)
_Texts: TypeAlias = dict[int, dict[str, int]]
"""By column, the strings and the new labels of one batch, each with its cell."""
_Step: TypeAlias = tuple[int, int, Callable[[Any, _Texts], float]]

FEW_ROWS = 32
"""Up to here, a frame is read faster value by value than column by column."""
_MOST_LAYOUTS = 64


class RowReader:
    """Brings rows under a model's header, with no class. What it works out, it keeps for reuse."""

    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs = inputs.without_class()
        self._header = header = inputs.header
        self._blank = [math.nan] * len(header.attributes)
        self._pools = {at: () for at, each in enumerate(header.attributes) if each.is_pooled}
        self._features = np.array(header.feature_indices, dtype=np.intp)
        self._nominal = [at for at in header.feature_indices if header.attributes[at].is_nominal]
        self._sizes = np.array([len(header.attributes[at].labels) for at in self._nominal])
        self._readers: dict[int, Callable[[Any, _Texts], float]] = {}
        self._layouts: dict[tuple[Hashable, ...], list[_Step]] = {}

    def read(self, rows: Rows) -> Dataset:
        if isinstance(rows, dict | Mapping):
            return self._from_dicts([rows])
        if isinstance(rows, np.ndarray):
            return self.from_array(rows)
        if isinstance(rows, list | tuple):
            if all(isinstance(row, Mapping) for row in rows):
                return self._from_dicts(rows)
            return self.from_array(np.array(rows, dtype=object))
        if (pandas := sys.modules.get("pandas")) and isinstance(rows, pandas.DataFrame):
            return self.from_frame(rows)
        if pandas and isinstance(rows, pandas.Series):
            return self._from_dicts([rows.to_dict()])
        if hasattr(rows, "tocsr"):
            from wekalike.interop.matrices import from_scipy

            return from_scipy(rows, like=self._header)  # type: ignore[arg-type]
        raise TypeError(
            "Expected a Dataset, a data frame, a dict, a list of dicts or an array, not a "
            f"{type(rows).__name__}. A file is read with read_data(path, like=model)."
        )

    def from_frame(self, frame: "pd.DataFrame", *, warns: bool = True) -> Dataset:
        """Without `warns`, a new label is missing in silence."""
        if len(frame) <= FEW_ROWS:
            texts: _Texts = {}
            steps = self._layout(tuple(frame.columns.tolist()))
            rows = frame.to_numpy(dtype=object).tolist()
            data = self._dataset([self._cells(row, steps, texts) for row in rows], texts)
            # As objects, single-precision numbers have other digits, and so may miss their labels.
            if data.header is self._header or np.float32 not in frame.dtypes.tolist():
                return self._without_new_labels(data, warns=warns)
        from wekalike.interop.frames import frame_rows

        return frame_rows(frame, self._inputs, warns=warns)

    def from_array(self, array: Array) -> Dataset:
        """One row or many, with a column per feature. Among numbers, a label is its index."""
        array = array[None] if array.ndim == 1 else array
        if array.ndim != 2 or array.shape[1] != len(self._features):
            raise DataError(
                f"Each row needs a value for each of the {len(self._features)} features, and the "
                f"shape is {array.shape}."
            )
        if array.dtype.kind in "OUT" and any(isinstance(value, str) for value in array.flat):
            names = [attribute.name for attribute in self._header.features]
            return self._from_dicts([dict(zip(names, row, strict=True)) for row in array.tolist()])
        if self._pools:
            refuse_kinds(self._header.attributes, {Kind.STRING, Kind.RELATIONAL}, "A matrix")
        is_plain = type(array) is np.ndarray and array.dtype.kind in "biuf"
        numbers = array if is_plain else as_numbers(array, "The array")
        cells, target = np.empty((len(array), len(self._blank))), self._header.class_position
        cells[:, :target], cells[:, target + 1 :] = numbers[:, :target], numbers[:, target:]
        cells[:, target] = np.nan
        if self._nominal:
            self._check_labels(cells)
        return Dataset(self._header, cells, is_checked=True)

    def _check_labels(self, cells: Floats) -> None:
        given = cells.take(self._nominal, axis=1)
        if ((given < 0) | (given >= self._sizes) | (given > np.floor(given))).any():
            for column, size in zip(self._nominal, self._sizes, strict=True):
                check_indices(self._header.attributes[column], cells[:, column], size)

    def _from_dicts(self, rows: Sequence[Mapping[Any, Any]]) -> Dataset:
        texts: _Texts = {}
        cells = [self._cells(list(row.values()), self._layout(tuple(row)), texts) for row in rows]
        return self._without_new_labels(self._dataset(cells, texts))

    def _cells(self, values: list[Any], steps: list[_Step], texts: _Texts) -> list[float]:
        cells = self._blank.copy()
        for column, place, read in steps:
            cells[column] = read(values[place], texts)
        return cells

    def _dataset(self, rows: list[list[float]], texts: _Texts) -> Dataset:
        header, pools = self._header, dict[int, tuple[str, ...]](self._pools)
        for column, found in texts.items():
            if column in pools:
                pools[column] = tuple(found)
            else:
                attributes = list(header.attributes)
                labels = (*attributes[column].labels, *found)
                attributes[column] = replace(attributes[column], labels=labels)
                header = replace(header, attributes=tuple(attributes))
        cells = np.array(rows) if rows else np.empty((0, len(self._blank)))
        return Dataset(header, cells, pools=pools, is_checked=True)

    def _without_new_labels(self, data: Dataset, *, warns: bool = True) -> Dataset:
        return data if data.header is self._header else self._inputs.conform(data, warns=warns)

    def _layout(self, keys: tuple[Hashable, ...]) -> list[_Step]:
        """For each column that the model uses: its position, that of its value, and its reader."""
        if (steps := self._layouts.get(keys)) is None:
            names = [str(key) for key in keys]
            if len(set(names)) < len(names):
                twice = next(name for name in names if names.count(name) > 1)
                raise DataError(f"Two columns are named {twice!r}. Rename one of them.")
            self._inputs.check_names(names)
            places = self._inputs.namesakes(names)
            steps = [
                (column, place, self._reader(column))
                for column in self._inputs.used
                if (place := places[column]) is not None
            ]
            if len(self._layouts) < _MOST_LAYOUTS:
                self._layouts[keys] = steps
        return steps

    def _reader(self, column: int) -> Callable[[Any, _Texts], float]:
        if column not in self._readers:
            attribute = self._header.attributes[column]
            refuse_kinds([attribute], {Kind.RELATIONAL}, "A row of plain values")
            make = {Kind.NUMERIC: _number_reader, Kind.DATE: _date_reader}.get(attribute.kind)
            self._readers[column] = make(attribute) if make else _text_reader(attribute, column)
        return self._readers[column]


def _number_reader(attribute: Attribute) -> Callable[[Any, _Texts], float]:
    def read(value: Any, _: _Texts) -> float:
        if type(value) is float:
            return value
        if isinstance(value, str):
            return written_cell(attribute, value)
        if isinstance(value, timedelta | np.timedelta64):
            return float(np.timedelta64(value) / np.timedelta64(1, "s"))
        try:
            return float(value)
        except (TypeError, ValueError):
            if _is_missing(value):
                return math.nan
            raise DataError(_misfit(attribute, value, "one number")) from None

    return read


def _date_reader(attribute: Attribute) -> Callable[[Any, _Texts], float]:
    def read(value: Any, _: _Texts) -> float:
        if _is_missing(value):
            return math.nan
        if isinstance(value, str | date | np.datetime64) or attribute.role:
            return written_cell(attribute, label_text(value))
        raise DataError(_misfit(attribute, value, "a date"))

    return read


def _text_reader(attribute: Attribute, column: int) -> Callable[[Any, _Texts], float]:
    """Strings and labels. Those that the header lacks are numbered on from its own."""
    known = {label: float(index) for index, label in enumerate(attribute.labels)}
    gaps: Iterable[str] = {"", "?", *(MISSING_NUMBERS if attribute.role == "nominal" else ())}
    most = 2 * len(known)

    def read(value: Any, texts: _Texts) -> float:
        if type(value) is not str:
            if _is_missing(value):
                return math.nan
            if isinstance(value, list | dict | np.ndarray):
                raise DataError(_misfit(attribute, value, "one value"))
            value = label_text(value)
        if (cell := known.get(value)) is not None:
            return cell
        if attribute.is_nominal:
            if value in gaps:
                return math.nan
            [cell] = label_indices([value], attribute.labels, by_value=bool(attribute.role))
            if not math.isnan(cell):
                return known.setdefault(value, cell) if len(known) < most else cell
        found = texts.setdefault(column, {})
        return float(found.setdefault(value, len(attribute.labels) + len(found)))

    return read


def _is_missing(value: Any) -> bool:
    if isinstance(value, float | date | np.generic):  # NaN and NaT differ from themselves.
        return bool(value != value)
    return value is None or type(value).__name__ == "NAType"


def _misfit(attribute: Attribute, value: object, expected: str) -> str:
    return (
        f"{attribute.name!r} must be {expected}, not a {type(value).__name__}. For several rows, "
        "pass a list of dicts or a data frame."
    )
