from libc.stdint cimport int32_t

from wekalike.native.memory cimport Workspace


cdef struct Fit:
    int32_t* columns  # places among the loaded columns, rising
    double* slopes
    Py_ssize_t size
    double intercept


cdef class LeastSquares(Workspace):
    cdef const double[:, ::1] cells  # The class is the last column, here and in what is loaded.
    cdef const double[::1] weights
    cdef double ridge
    cdef Py_ssize_t count, width  # of the loaded rows and columns, the class not counted
    cdef double* by_column  # the loaded cells
    cdef double* row_weights
    cdef double* means
    cdef double* deviations
    cdef double* summary  # the cross products, which stand for the rows in every fit
    cdef double* system
    cdef double* scratch
    cdef double* residuals  # by loaded row, from the latest `squared_error`
    cdef Fit fit  # the current one
    cdef Fit full, rival, best
    cdef Py_ssize_t work_done

    cdef int load(
        self, const int32_t* rows, Py_ssize_t count, const int32_t* columns, Py_ssize_t width
    ) except -1 nogil
    cdef int fit_all(self) except -1 nogil
    cdef int drop_collinear(self, bint unless_needed) except -1 nogil
    cdef int prune(self, bint greedy) except -1 nogil
    cdef double squared_error(self, const Fit* fit) noexcept nogil
    cdef bint varies(self, Py_ssize_t column) noexcept nogil
    cdef void standardise(self, Py_ssize_t row, double* values) noexcept nogil
    cdef int summarise(self) except -1 nogil
    cdef int solve(self, Fit* fit) except -1 nogil
    cdef bint centres_class
    cdef Fit _new_fit(self, Py_ssize_t width) except *
    cdef double _strength(self, Py_ssize_t place) noexcept nogil
    cdef int _complete(self, Fit* fit) except -1 nogil
    cdef int _try_without(self, Py_ssize_t place) except -1 nogil
