cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from wekalike_plugins.common.kernels.cache cimport Cache
from wekalike_plugins.common.kernels.products cimport Formula, RowList, Rows


cdef struct Pair:
    # The two rows of a step, and their kernel values.
    int32_t first
    int32_t second
    double first_self
    double mutual
    double second_self


@cython.final
cdef class CachedKernel:
    cdef Rows rows
    cdef Formula formula
    cdef int level  # of the vector instructions
    cdef Cache cache
    cdef uint64_t[::1] cache_places  # these three own the cache's arrays
    cdef uint32_t[:, ::1] cache_origins
    cdef uint8_t[::1] cache_table
    cdef uint32_t[:, ::1] keys  # of the requests along a list
    cdef uint8_t[::1] turned  # their answers, for a first row and then for a second
    cdef int64_t requests, counted_requests  # in all, and in `work_done`
    cdef Py_ssize_t work_done

    cdef int allow_interrupt(self) except -1 nogil
    cdef Pair pair(self, int32_t first, int32_t second) noexcept nogil
    cdef void with_members(self, int32_t row, RowList others, double* values) noexcept nogil
    cdef void with_other_members(
        self, Pair pair, RowList others, double* first_values, double* second_values
    ) noexcept nogil
    cdef void _compute(
        self, int32_t row, RowList others, const uint8_t* turned, double* values
    ) noexcept nogil
    cdef void _ask(
        self, const int32_t* rows, Py_ssize_t askers, const int32_t* members, Py_ssize_t start,
        Py_ssize_t end,
    ) noexcept nogil
