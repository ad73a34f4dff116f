cimport cython
from libc.stddef cimport ptrdiff_t

from wekalike_plugins.common.logit_boost._scoring cimport Batch, ScoredRows


cdef extern from "regressions.h" nogil:
    ctypedef struct Regressions:
        const double* cells
        const ptrdiff_t* rows
        ptrdiff_t count, stride, columns, width, classes
        double* responses
        double* weights
        double* products
        double* total_weights
        double* mean_responses
        double* response_variations
        double* means
        double* slopes
        double* losses

    void centre_responses_at(int level, const Regressions*)
    void fit_columns_at(int level, const Regressions*)


@cython.final
cdef class ColumnScreen:
    cdef const Batch* batch
    cdef int level  # of the vector code
    cdef Py_ssize_t[::1] fit_places  # by place in the batch: its place in the fit, or -1
    cdef double[::1] block  # the candidates' cells, by row
    cdef double[:, ::1] results  # their means, slopes and losses

    cdef void fit_candidates(self, const Regressions* fit) noexcept nogil
    cdef double _bound_gains(self, const Regressions* fit) noexcept nogil
    cdef void _fit_block(
        self, const Regressions* fit, const Py_ssize_t* columns, Py_ssize_t count
    ) noexcept nogil
    cdef void _densify(self, Py_ssize_t column, double* cells, Py_ssize_t width) noexcept nogil
