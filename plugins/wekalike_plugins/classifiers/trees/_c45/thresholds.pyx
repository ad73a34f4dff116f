"""The number that a finished test shows and compares with."""

cimport cython
from libc.stdint cimport uint32_t

from wekalike_plugins.classifiers.trees._c45.sample cimport Sample, Test
from wekalike_plugins.classifiers.trees._ranks.columns cimport Column, rank_at, value_of
from wekalike_plugins.classifiers.trees._tree.nodes cimport AT_MOST


@cython.final
cdef class Thresholds:
    """Lowers a midpoint to the nearest value in any row of the sample, not only of the node."""

    def __init__(self, Sample sample, bint keeps_midpoints):
        self._sample = sample
        self._keeps_midpoints = keeps_midpoints
        self._presence = {}
        self._zeros = {}

    cdef double of(self, const Test* test) except? -1:
        if test.kind != AT_MOST:
            return test.limit
        if self._keeps_midpoints:
            return test.midpoint
        cdef bytearray present = self._ranks_present(test.attribute)
        cdef uint32_t rank = <uint32_t>test.limit
        while not present[rank]:  # The table also ranks the values of other folds.
            rank -= 1
        cdef double value = value_of(&self._sample.columns[test.attribute], rank)
        return value if value != 0 else self._first_zero(test.attribute, rank)

    cdef bytearray _ranks_present(self, Py_ssize_t attribute):
        cdef const Column* column = &self._sample.columns[attribute]
        cdef Py_ssize_t position
        cdef char* marks
        present = self._presence.get(attribute)
        if present is None:
            present = bytearray(column.size + 1)
            marks = present
            for position in range(self._sample.row_count):
                marks[rank_at(column, self._sample.table_rows[position])] = True
            self._presence[attribute] = present
        return present

    cdef double _first_zero(self, Py_ssize_t attribute, Py_ssize_t zero_rank) except? -1:
        """0 or -0, whichever comes first in the rows; WEKA prints the sign."""
        cdef const Column* column = &self._sample.columns[attribute]
        cdef Py_ssize_t position = 0
        if attribute not in self._zeros:
            while rank_at(column, self._sample.table_rows[position]) != zero_rank:
                position += 1
            self._zeros[attribute] = self._sample.data.row(position)[attribute]
        return self._zeros[attribute]
