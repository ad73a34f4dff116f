"""The encoded columns that a table keeps, and a data set's view of them."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int32_t, uint16_t, uint32_t

import threading

import numpy as np

from wekalike.plugin import parallel_map
from wekalike_plugins.common.ranks.encoding import distinct_values, encode_column

cdef enum:
    LONG_COLUMN = 20_000  # from this many rows on, sorting a column is worth a thread


cdef Column* _blank_columns(Py_ssize_t count) except NULL:
    cdef Column* columns = <Column*>PyMem_Calloc(count + 1, sizeof(Column))
    if not columns:
        raise MemoryError()
    return columns


cdef Column _point_into(encoded, bint is_nominal):
    cdef const double[::1] values = encoded.values
    cdef const uint16_t[::1] narrow
    cdef const uint32_t[::1] wide
    cdef const int32_t[::1] listed_rows
    cdef Column column = Column(
        size=encoded.size,
        is_nominal=is_nominal,
        has_missing=encoded.has_missing,
        is_often_lowest=2 * np.count_nonzero(encoded.ranks) < len(encoded.ranks),
        values=NULL,
        narrow=NULL,
        wide=NULL,
        is_sparse=encoded.listed_rows is not None,
        listed_rows=NULL,
        listed_count=0,
    )
    if values is not None:
        column.values = &values[0]
    if encoded.ranks.itemsize == sizeof(uint16_t):
        narrow = encoded.ranks
        column.narrow = &narrow[0]
    else:
        wide = encoded.ranks
        column.wide = &wide[0]
    if column.is_sparse:
        listed_rows = encoded.listed_rows
        column.listed_rows = &listed_rows[0]
        column.listed_count = listed_rows.shape[0]
    return column


cdef class _TableColumns:
    cdef Column* columns
    cdef list encoded  # owns what the columns point into; None until a column is needed
    cdef dict locks  # by column

    def __cinit__(self, Py_ssize_t width):
        self.columns = _blank_columns(width)
        self.encoded = [None] * width
        self.locks = {}

    def __dealloc__(self):
        PyMem_Free(self.columns)

    cdef bint is_ready(self, Py_ssize_t index, bint with_values):
        if self.encoded[index] is None:
            return False
        cdef const Column* column = &self.columns[index]
        return not with_values or column.narrow != NULL or column.values != NULL

    def prepare(self, data, bint with_values):
        """Threads that ask at the same time share the work: each takes the next column."""
        table, attributes, positions = data.table, data.header.attributes, data.columns.tolist()

        def encode(attribute, wait=False):
            index = positions[attribute]
            lock = self.locks.setdefault(index, threading.Lock())
            if lock.acquire(wait):
                try:
                    self._encode(table, index, attributes[attribute], with_values)
                finally:
                    lock.release()

        if table.cells.shape[0] >= LONG_COLUMN:
            parallel_map(encode, data.header.feature_indices)
        for attribute in data.header.feature_indices:
            encode(attribute, True)

    cdef _encode(self, table, Py_ssize_t index, attribute, bint with_values):
        if self.is_ready(index, with_values):
            return
        encoded = self.encoded[index]
        if encoded is None:
            encoded = encode_column(table, index, attribute, with_values)
        else:
            encoded = encoded._replace(values=distinct_values(table.column(index)))
        self.columns[index] = _point_into(encoded, attribute.is_nominal)
        self.encoded[index] = encoded


cdef class RankedColumns:
    """The ranks of a data set's attributes. Its `columns` last as long as it does.

    Without `all_values`, a column of a dense table that is not `narrow` may have no `values`.
    """

    def __cinit__(self, data, bint all_values=True):
        table = data.table
        cdef _TableColumns shared = table.derived(
            "ranks", lambda: _TableColumns(table.cells.shape[1])
        )
        cdef const Py_ssize_t[::1] positions = data.columns
        cdef Py_ssize_t class_index = data.header.class_position, attribute, index
        self._owner = shared
        self.width = positions.shape[0]
        self.columns = _blank_columns(self.width)
        for attribute in range(self.width):
            if attribute == class_index:
                continue
            index = positions[attribute]
            if not shared.is_ready(index, all_values):
                shared.prepare(data, all_values)
            self.columns[attribute] = shared.columns[index]
            self.most_ranks = max(self.most_ranks, <Py_ssize_t>shared.columns[index].size)

    def __dealloc__(self):
        PyMem_Free(self.columns)
