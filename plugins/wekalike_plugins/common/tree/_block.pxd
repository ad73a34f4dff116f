cimport cython
from libc.stdint cimport uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.common.tree.cells cimport Cells


cdef struct Item:  # a row on its way down a tree, or a fraction of one
    uint32_t row  # in the block
    uint32_t fraction  # the number of its `Fraction`, or 0 for a whole row


@cython.final
cdef class Block(Workspace):
    cdef Cells cells
    cdef Py_ssize_t capacity  # the most rows of a block
    cdef Py_ssize_t start, count  # its first row in the data set, and how many it has
    cdef double* copy  # its cells, column by column; NULL if they are read in place
    cdef double* scratch  # a column, if there is no copy
    cdef const Py_ssize_t* offsets  # by attribute, from `row`; NULL for a sparse table in place

    cdef bint advance(self) noexcept nogil
    cdef const double* column(
        self, Py_ssize_t attribute, const Item* items, Py_ssize_t count
    ) noexcept nogil

    cdef inline const double* row(self, Py_ssize_t row) noexcept nogil:
        if self.copy:
            return self.copy + row
        return &self.cells.dense[self.cells.rows[self.start + row], 0]

    cdef inline double at(self, Py_ssize_t row, Py_ssize_t attribute) noexcept nogil:
        if self.copy:
            return self.copy[self.offsets[attribute] + row]
        return self.cells.at(self.start + row, attribute)
