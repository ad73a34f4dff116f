cimport cython
from libc.stdint cimport int32_t, uint32_t

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.rules._ripper.weights cimport CoveredWeight
from wekalike_plugins.common.c45.training_set cimport TrainingSet


@cython.final
cdef class MostlyConstantColumns(Workspace):
    cdef Py_ssize_t column_count, bin_count  # of all these columns together
    cdef CoveredWeight** bins_of  # by attribute: a bin per rank, or NULL for other columns

    cdef TrainingSet _training
    cdef CoveredWeight* _bins  # of one column after another
    cdef uint32_t* _usual_ranks  # by attribute
    # Row n of the table has the unusual cells from _starts[n] up to _starts[n + 1].
    cdef Py_ssize_t* _starts
    cdef uint32_t* _cell_bins  # by unusual cell: its bin

    cdef void fill(
        self, const int32_t* table_rows, const CoveredWeight* by_row, Py_ssize_t count
    ) noexcept nogil
