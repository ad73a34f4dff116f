"""The training rows as kernels see them: all in a `TrainingSet`, and a node's in a `Subset`."""

cimport cython
from libc.math cimport floor, isnan
from libc.stdint cimport int32_t
from libc.stdlib cimport free
from libc.string cimport memset

from wekalike.native.memory cimport Workspace, allocate_or_raise, reserve
from wekalike_plugins.common.ranks.columns cimport Column, RankedColumns, rank_at

import numpy as np


@cython.final
cdef class TrainingSet(Workspace):
    """A data set with a nominal class. It never changes, so threads can share it."""

    def __init__(self, data):
        cdef const Py_ssize_t[::1] rows = data.rows
        cdef const double[::1] weights = data.weights, targets = data.targets
        cdef Py_ssize_t position, attribute
        cdef double weight
        self.data = data
        self._ranked = RankedColumns(data)
        self.columns = self._ranked.columns
        self.width = self._ranked.width
        self.class_index = data.header.class_position
        self.class_count = len(data.header.classes)
        self.row_count = rows.shape[0]
        self.table_size = data.table.cells.shape[0]
        self.most_branches = 2
        for attribute in range(self.width):
            if self.columns[attribute].is_nominal:
                self.most_branches = max(self.most_branches, self.columns[attribute].size)
        self.table_rows = <int32_t*>self.allocate(self.row_count, sizeof(int32_t))
        self.cases = <Case*>self.allocate(self.row_count, sizeof(Case))
        self.has_whole_weights = True
        for position in range(self.row_count):
            weight = weights[position]
            self.table_rows[position] = <int32_t>rows[position]
            self.cases[position] = Case(
                weight=weight,
                position=<int32_t>position,
                label=-1 if isnan(targets[position]) else <int32_t>targets[position],
            )
            self.has_whole_weights &= weight == 1 or weight == floor(weight)
            self.has_zero_weights |= weight == 0

    cdef int fill(self, Subset* subset, const Py_ssize_t[::1] positions) except -1:
        """Give an empty subset those of the rows that have a class. None stands for all rows."""
        cdef Py_ssize_t count = self.row_count if positions is None else positions.shape[0]
        cdef Py_ssize_t place, position
        subset.cases = <Case*>allocate_or_raise(count * sizeof(Case))
        for place in range(count):
            position = place if positions is None else positions[place]
            if not 0 <= position < self.row_count:
                raise IndexError(f"there is no row {position}")
            subset.cases[subset.count] = self.cases[position]
            subset.count += self.cases[position].label >= 0
        return 0

    cdef bytearray ranks_present(self, Py_ssize_t attribute):
        """By rank, whether a row has it. The table also ranks the values of other folds."""
        cdef Column column = self.columns[attribute]
        cdef bytearray present = bytearray(column.size + 1)
        cdef char* marks = present
        cdef const int32_t* table_rows = self.table_rows
        cdef Py_ssize_t position, count = self.row_count
        for position in range(count):
            marks[rank_at(&column, table_rows[position])] = True
        return present

    cdef bint may_have_negative_zero(self, Py_ssize_t attribute) except -1:
        """-0 has the rank of 0, but WEKA prints the sign of whichever it meets first."""
        if attribute == self.class_index or self.columns[attribute].is_nominal:
            return False
        table, index = self.data.table, self.data.columns.item(attribute)
        if self.columns[attribute].is_sparse:  # Its cells are not worth spreading out.
            return table.derived("has -0", lambda: zero_signs(table.cells.values).any())
        return table.derived(("has -0", index), lambda: zero_signs(table.column(index)).any())

    cdef void gather_table_rows(
        self, const Case* cases, Py_ssize_t count, int32_t* rows
    ) noexcept nogil:
        cdef const int32_t* table_rows = self.table_rows
        cdef Py_ssize_t place
        for place in range(count):
            rows[place] = table_rows[cases[place].position]


@cython.final
cdef class SubsetStack:
    """Subsets that wait for their turn. Whatever is left, as after an error, is freed with it."""

    def __dealloc__(self):
        self.drop_to(0)
        free(self.subsets)

    cdef Subset* push(self, Py_ssize_t count) except NULL nogil:
        """Add empty subsets, and return the first."""
        reserve(&self.subsets, &self.capacity, self.size + count, sizeof(Subset))
        memset(self.subsets + self.size, 0, count * sizeof(Subset))
        self.size += count
        return self.subsets + self.size - count

    cdef void drop_to(self, Py_ssize_t size) noexcept nogil:
        while self.size > size:
            self.size -= 1
            release(&self.subsets[self.size])

    cdef void keep_after(self, Py_ssize_t size, Py_ssize_t index) noexcept nogil:
        """Of the subsets behind the first `size`, keep just this one."""
        self.subsets[size], self.subsets[index] = self.subsets[index], self.subsets[size]
        self.drop_to(size + 1)


def zero_signs(cells):
    """For each cell that is zero, whether it is -0."""
    return np.signbit(cells[cells == 0])


cdef positions_of(const Subset* subset):
    result = np.empty(subset.count, np.intp)
    cdef Py_ssize_t[::1] positions = result
    cdef Py_ssize_t place
    for place in range(subset.count):
        positions[place] = subset.cases[place].position
    return result


cdef void release(Subset* subset) noexcept nogil:
    free(subset.cases)
    free(subset.lists)
    free(subset.list_starts)
    memset(subset, 0, sizeof(Subset))
