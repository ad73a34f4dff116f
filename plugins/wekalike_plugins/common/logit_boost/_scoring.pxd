from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int32_t

from wekalike.native.memory cimport Workspace


cdef extern from "batch.h" nogil:
    ctypedef struct Batch:
        const double* cells
        const ptrdiff_t* rows
        const ptrdiff_t* starts
        const int32_t* places
        ptrdiff_t width, count, classes, stride
        double* targets
        double* weights
        double* scores
        double* probabilities

    ctypedef struct Lines:
        const ptrdiff_t* columns
        const double* offsets
        const double* slopes

    void add_round_at(int level, const Batch*, Lines)
    void score_at(
        int level, const Batch*, const double* model, const ptrdiff_t* lines,
        const ptrdiff_t* columns, ptrdiff_t count,
    )
    void working_values_at(int level, const Batch*, double* responses, double* weights)


cdef class ScoredRows(Workspace):
    cdef Batch batch
    cdef int level  # of the vector code
    cdef object cells  # keeps alive what `batch` reads
    cdef const Py_ssize_t[::1] rows
    cdef ptrdiff_t* used_columns  # room for those that have a line

    cdef _read_dense(self, const double[:, ::1] cells, rows)
    cdef _read_sparse(self, by_column)
    cdef void score(self, const double[:, :, ::1] lines) noexcept nogil
    cdef double wrong_weight(self) noexcept nogil
    cdef double total_weight(self) noexcept nogil
    cdef double absolute_error(self) noexcept nogil
    cdef double log_loss(self) noexcept nogil


cdef double* vector_zeros(Workspace owner, Py_ssize_t count) except NULL
