"""The data set: weighted rows under a header."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from wekalike.arrays import Array, Bools, Floats, Ints, read_only
from wekalike.data.cells import with_columns
from wekalike.data.header import Attribute, Header
from wekalike.data.sparse import SparseCells
from wekalike.data.table import Pools, Table
from wekalike.data.validity import check_cells, check_indices, check_weights
from wekalike.errors import DataError


class Dataset:
    """Weighted rows under a header, read-only.

    Methods that return a data set return a *view*: row numbers, column numbers, weights and class
    values over one shared `Table`. So cell (i, j) is `table.cells[rows[i], columns[j]]`, except in
    the class column, which only `targets` knows. `values`, `x` and `sparse_cells()` gather the
    cells anew on each use, so bind them to a name.
    """

    header: Header
    table: Table
    rows: Ints
    columns: Ints
    weights: Floats

    def __init__(
        self,
        header: Header,
        cells: Floats | SparseCells,
        weights: Floats | None = None,
        *,
        pools: Pools | None = None,
        sparse_rows: Bools | None = None,
        is_checked: bool = False,
    ) -> None:
        """Take over `cells`, which nobody may change afterwards.

        `sparse_rows` marks the rows that are written, and hashed, in ARFF's sparse form. By
        default that is all rows of `SparseCells` and none of an array. With `is_checked`, the
        caller vouches that every nominal and string cell is an index, as kernels assume.
        """
        if not isinstance(cells, SparseCells):
            cells = _frozen(cells, np.float64)
        pools = dict(pools or {})
        if not is_checked:
            check_cells(header, cells, pools)
        count, width = cells.shape
        if sparse_rows is None:
            sparse_rows = np.full(count, isinstance(cells, SparseCells))
        self.header = header
        self.table = Table(cells, _one_per_row(sparse_rows, count, np.bool_), pools)
        self.rows = read_only(np.arange(count))
        self.columns = read_only(np.arange(width))
        self.weights = read_only(np.ones(count)) if weights is None else _weights(weights, count)
        self._all_rows = self._all_columns = True
        self._own_targets: Floats | None = None

    @classmethod
    def empty(cls, header: Header) -> Self:
        return cls(header, np.empty((0, len(header.attributes))))

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        shape = f"{len(self)} rows, {len(self.columns)} attributes"
        return f"<Dataset {self.header.relation!r}: {shape}>"

    def _repr_html_(self) -> str:
        from wekalike.data.preview import dataset_html

        return dataset_html(self)

    def __reduce__(self) -> tuple[Any, ...]:
        # Only this view's cells travel, not the whole table and what was derived from it.
        cells, pools = self.cells_and_own_pools()
        return _rebuild, (self.header, cells, self.weights, pools, self.sparse_rows)

    @property
    def values(self) -> Floats:
        """All cells, class included, as a dense array of rows."""
        cells = self.cells
        return read_only(cells.dense()) if isinstance(cells, SparseCells) else cells

    @property
    def x(self) -> Floats:
        """The cells of all attributes but the class, as a dense array of rows."""
        features = self.columns[list(self.header.feature_indices)]
        stored = self.table.cells
        if isinstance(stored, SparseCells):
            return read_only(stored.take(self.rows).select(features).dense())
        return read_only(stored[np.ix_(self.rows, features)])

    @property
    def y(self) -> Array:
        """The class: label indices (-1 if missing), or the numbers if it is numeric."""
        targets = self.targets
        if not self.header.class_attribute.is_nominal:
            return targets
        return read_only(np.fmax(targets, -1).astype(np.intp))  # fmax passes over NaN

    @property
    def targets(self) -> Floats:
        """The class cells as floats, NaN if missing."""
        return self.column(self.header.class_position)

    @property
    def is_sparse(self) -> bool:
        return isinstance(self.table.cells, SparseCells)

    @property
    def sparse_rows(self) -> Bools:
        return self.table.sparse_rows[self.rows]

    @property
    def pools(self) -> Pools:
        """By column, what the cells of string and relational attributes are indices into."""
        stored = self.table.pools
        if self._all_columns or not stored:
            return stored
        columns = enumerate(self.columns.tolist())
        return {index: stored[column] for index, column in columns if column in stored}

    @property
    def cells(self) -> Floats | SparseCells:
        """All cells, dense or sparse as they are stored."""
        stored = self.table.cells
        if isinstance(stored, SparseCells):
            return self._gather_sparse(stored)
        if self._all_rows and self._all_columns and self._own_targets is None:
            return stored
        if self._all_columns:
            gathered = stored.take(self.rows, axis=0)
        else:
            gathered = stored[np.ix_(self.rows, self.columns)]
        if self._own_targets is not None:
            gathered[:, self.header.class_position] = self._own_targets
        return read_only(gathered)

    def sparse_cells(self) -> SparseCells:
        """All cells, class included, in sparse form however they are stored."""
        cells = self.cells
        return cells if isinstance(cells, SparseCells) else SparseCells.from_dense(cells)

    def cells_and_own_pools(self) -> tuple[Floats | SparseCells, Pools]:
        """A view shares its pools with rows that it leaves out, which must not leak with it."""
        columns, pools = {}, {}
        for index, pool in self.pools.items():
            column = columns[index] = self.column(index).copy()
            known = ~np.isnan(column)
            used, column[known] = np.unique(column[known], return_inverse=True)
            pools[index] = tuple(pool[int(place)] for place in used)
        return with_columns(self.cells, columns) if columns else self.cells, pools

    def column(self, index: int) -> Floats:
        if index != self.header.class_index:
            return read_only(self.table.column(self.columns[index])[self.rows])
        if self._own_targets is not None:
            return self._own_targets
        return _gathered(self.table.packed_column(self._class_column), self.rows)

    def row(self, index: int) -> Floats:
        cells = self.table.row(self.rows[index])[self.columns]
        if self._own_targets is not None:
            cells[self.header.class_position] = self._own_targets[index]
        return read_only(cells)

    def take(
        self, rows: Ints | Bools | Sequence[int] | slice, weights: Floats | None = None
    ) -> Self:
        """The given rows, in that order and with repeats, under their own or new weights."""
        view = self._view()
        view._all_rows = False
        view.rows = _gathered(self.rows, rows)
        if weights is None:
            view.weights = _gathered(self.weights, rows)
        else:
            view.weights = _weights(weights, len(view.rows))
        if self._own_targets is not None:
            view._own_targets = _gathered(self._own_targets, rows)
        return view

    def labelled(self) -> Self:
        """The rows whose class is known."""
        if self._own_targets is None and self.table.is_complete(self._class_column):
            return self
        known = ~np.isnan(self.targets)
        return self if known.all() else self.take(known)

    def select(self, columns: Ints | Sequence[int], header: Header | None = None) -> Self:
        """The given attributes, in that order. The class stays the class if it is among them.

        To save time, pass the `header` that the same choice of the same attributes gave before.
        """
        chosen = np.asarray(columns, dtype=np.intp)
        view = self._view()
        view.header = header or _selected(self.header, chosen.tolist())
        view._all_columns = False
        view.columns = _gathered(self.columns, chosen)
        if view.header.class_index is None:
            view._own_targets = None
        return view

    def with_weights(self, weights: Floats) -> Self:
        view = self._view()
        view.weights = _weights(weights, len(self))
        return view

    def with_stored_weights(self, weights: Floats) -> Self:
        """`with_weights` for a model file, which must open whatever weights it was saved with."""
        view = self._view()
        view.weights = _one_per_row(weights, len(self))
        return view

    def with_relation(self, relation: str) -> Self:
        view = self._view()
        view.header = replace(self.header, relation=relation)
        return view

    def with_class(self, which: int | str | None) -> "Dataset":
        """Choose the class by name or by position from 0; -1 is the last."""
        view = self._view() if self._own_targets is None else self.compacted()
        view.header = self.header.with_class(which)
        return view

    def with_default_class(self) -> "Dataset":
        """If no class has been chosen, the last attribute is it."""
        return self.with_class(-1) if self.header.class_index is None else self

    def with_targets(self, targets: Floats, attribute: Attribute | None = None) -> Self:
        """Other class values and, if given, another class attribute in the old one's place."""
        view = self._view()
        view._own_targets = _one_per_row(targets, len(self))
        if attribute is not None:
            attributes = list(self.header.attributes)
            attributes[self.header.class_position] = attribute
            view.header = replace(self.header, attributes=tuple(attributes))
        if view.header.class_attribute.is_nominal:
            check_indices(view.header.class_attribute, view._own_targets, len(view.header.classes))
        return view

    def blanked(self) -> Self:
        """The same rows with every class missing, as a model gets them."""
        view = self._view()
        view._own_targets = read_only(np.full(len(self), np.nan))
        return view

    def compacted(self) -> "Dataset":
        """The same data over a table of its own, in which `rows` and `columns` count from 0."""
        return _rebuild(self.header, self.cells, self.weights, self.pools, self.sparse_rows)

    @property
    def _class_column(self) -> int:
        return int(self.columns[self.header.class_position])

    def _view(self) -> Self:
        view = object.__new__(type(self))
        view.__dict__.update(self.__dict__)
        return view

    def _gather_sparse(self, cells: SparseCells) -> SparseCells:
        if not self._all_rows:
            cells = cells.take(self.rows)
        if not self._all_columns:
            cells = cells.select(self.columns)
        if self._own_targets is not None:
            cells = cells.with_column(self.header.class_position, self._own_targets)
        return cells


def require_dataset(data: object) -> Dataset:
    """Explain the usual slip of passing a frame or an array."""
    if not isinstance(data, Dataset):
        raise TypeError(
            f"Expected a Dataset, not a {type(data).__name__}. Convert it with from_pandas, "
            "from_numpy or from_scipy, or read a file with read_data."
        )
    return data


def _rebuild(
    header: Header, cells: Floats | SparseCells, weights: Floats, pools: Pools, sparse_rows: Bools
) -> Dataset:
    return Dataset(header, cells, weights, pools=pools, sparse_rows=sparse_rows)


def _selected(header: Header, chosen: list[int]) -> Header:
    class_index = chosen.index(header.class_index) if header.class_index in chosen else None
    attributes = tuple([header.attributes[column] for column in chosen])
    return Header(header.relation, attributes, class_index)


def _gathered(array: Array, places: Ints | Bools | Sequence[int] | slice) -> Array:
    gathered = np.ascontiguousarray(array[places])
    gathered.setflags(write=False)
    return gathered


def _frozen(array: Array, dtype: type) -> Array:
    return read_only(np.ascontiguousarray(array, dtype=dtype))


def _one_per_row(array: Array, count: int, dtype: type = np.float64) -> Array:
    array = _frozen(array, dtype)
    if array.shape != (count,):
        raise DataError(f"Expected one value for each of {count} rows, not shape {array.shape}.")
    return array


def _weights(weights: Floats, count: int) -> Floats:
    weights = _one_per_row(weights, count)
    check_weights(weights)
    return weights
