"""The encoded columns that a table keeps, and a data set's view of them."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int32_t, uint16_t, uint32_t

import threading

import numpy as np

from wekalike_plugins.classifiers.trees._ranks.encoding import encode_column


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
        size=values.shape[0],
        is_nominal=is_nominal,
        has_missing=encoded.has_missing,
        is_often_lowest=2 * np.count_nonzero(encoded.ranks) < len(encoded.ranks),
        values=&values[0],
        narrow=NULL,
        wide=NULL,
        is_sparse=encoded.listed_rows is not None,
        listed_rows=NULL,
        listed_count=0,
    )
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
    cdef object lock

    def __cinit__(self, Py_ssize_t width):
        self.columns = _blank_columns(width)
        self.encoded = [None] * width
        self.lock = threading.Lock()

    def __dealloc__(self):
        PyMem_Free(self.columns)

    cdef encode(self, table, Py_ssize_t index, attribute):
        with self.lock:
            if self.encoded[index] is None:
                encoded = encode_column(table, index, attribute)
                self.columns[index] = _point_into(encoded, attribute.is_nominal)
                self.encoded[index] = encoded


cdef class RankedColumns:
    """The ranks of a data set's attributes. Its `columns` last as long as it does."""

    def __cinit__(self, data):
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
            if shared.encoded[index] is None:
                shared.encode(table, index, data.header.attributes[attribute])
            self.columns[attribute] = shared.columns[index]
            self.most_ranks = max(self.most_ranks, <Py_ssize_t>shared.columns[index].size)

    def __dealloc__(self):
        PyMem_Free(self.columns)
