from libc.stdint cimport uint8_t


cdef extern from "_distances.h" nogil:
    enum:
        TILE_ROWS
        NUMBERS
        NUMBERS_WITH_GAPS
        LABELS

    ctypedef struct Metric:
        Py_ssize_t width
        const uint8_t* kinds
        const double* lows
        const double* highs
        int squares

    double pair_sum "pair_sum_plain"(const Metric* metric, const double* one, const double* other)
    void nearest_at(
        int level, const Metric* metric, const double* tile, const double* points,
        Py_ssize_t count, double divisor, double* nearest, double* least,
    )


cdef class Points:
    cdef Metric metric
    cdef int level
    cdef readonly Py_ssize_t count
    cdef uint8_t[::1] kinds
    cdef const Py_ssize_t[::1] columns
    cdef const double[:, ::1] scaling
    cdef double[:, :, ::1] tiles

    cdef void scale(self, const double* row, double* scaled) noexcept nogil
    cdef int find_nearest(
        self, Py_ssize_t first, Py_ssize_t stop, const double* points, Py_ssize_t count,
        double divisor, Py_ssize_t* nearest, double* sums,
    ) except -1 nogil
