cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.rules._ripper.weights cimport Weights
from wekalike_plugins.common.c45.sample cimport Sample


@cython.final
cdef class LopsidedColumns(Workspace):
    cdef Py_ssize_t column_count, bin_count
    cdef Weights** bins_of  # by attribute: a bin per rank; NULL if the column is not lopsided

    cdef Sample _sample
    cdef Weights* _bins
    cdef uint32_t* _usual_ranks  # by attribute
    # Row n of the table has the unusual cells from _starts[n] up to _starts[n + 1].
    cdef Py_ssize_t* _starts
    cdef uint32_t* _cell_bins

    cdef void fill(
        self, const int32_t* table_rows, const Weights* by_row, Py_ssize_t count
    ) noexcept nogil
