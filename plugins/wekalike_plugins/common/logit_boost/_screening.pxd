cimport cython
from libc.stddef cimport ptrdiff_t

from wekalike_plugins.common.logit_boost._scoring cimport Batch, Sample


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
cdef class Screen:
    cdef const Batch* batch
    cdef int level
    cdef Py_ssize_t[::1] turns  # by place in the sample: its place in the fit, or -1
    cdef double[::1] block
    cdef double[:, ::1] results

    cdef void fit_finalists(self, const Regressions* fit) noexcept nogil
    cdef double _bound_gains(self, const Regressions* fit) noexcept nogil
    cdef void _fit_block(
        self, const Regressions* fit, const Py_ssize_t* columns, Py_ssize_t count
    ) noexcept nogil
    cdef void _spread(self, Py_ssize_t column, double* cells, Py_ssize_t width) noexcept nogil
