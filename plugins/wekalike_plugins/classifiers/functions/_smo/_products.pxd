from libc.stdint cimport int32_t


cdef struct Row:
    const int32_t* columns
    const double* values
    Py_ssize_t count


cdef struct Formula:
    bint radial
    double gamma
    double offset
    double exponent


cdef class Rows:
    cdef const Py_ssize_t[::1] starts, chosen
    cdef const int32_t[::1] columns
    cdef const double[::1] values
    cdef double[::1] squares  # of each row: its product with itself
    cdef Py_ssize_t count, width, entries

    cdef Row row(self, Py_ssize_t number) noexcept nogil


cdef class RowList:
    cdef int32_t* members  # newest first
    cdef Py_ssize_t count
    cdef Rows rows
    cdef int32_t[::1] storage, slots
    cdef double[::1] by_slot
    cdef int level

    cdef void add(self, int32_t number) noexcept nogil
    cdef void remove(self, int32_t number) noexcept nogil
    cdef void products(self, Row row, double* results) noexcept nogil
    cdef void _store(self, int32_t number) noexcept nogil
    cdef void _discard(self, int32_t number) noexcept nogil
    cdef void _multiply(self, Row row) noexcept nogil


cdef RowList empty_list(Rows rows)
cdef Formula formula_of(formula) except *
cdef void finish(const Formula* formula, double* values, Py_ssize_t count, int level) noexcept nogil


cdef inline double dense_product(Row row, const double* dense) noexcept nogil:
    cdef double total = 0
    cdef Py_ssize_t entry
    for entry in range(row.count):
        total += row.values[entry] * dense[row.columns[entry]]
    return total


cdef inline double squared_distance(double first, double product, double second) noexcept nogil:
    """From two rows' squares and their product. Which comes first decides the last bit."""
    return first - 2 * product + second
