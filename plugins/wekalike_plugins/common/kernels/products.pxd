from libc.math cimport sqrt
from libc.stdint cimport int32_t


cdef struct Row:
    # The listed cells of one row.
    const int32_t* columns
    const double* values
    Py_ssize_t count
    Py_ssize_t number  # among its `Rows`


cdef enum:
    # The numbers of `Shape`. A new one needs a case in `argument` and in `finish`.
    POLYNOMIAL = 0
    GAUSSIAN = 1
    PEARSON = 2
    COSINE = 3


cdef struct Formula:
    # As in formula.py.
    int shape
    double gamma
    double offset
    double exponent


cdef class Rows:
    cdef const Py_ssize_t[::1] starts  # these three are the sparse cells
    cdef const int32_t[::1] columns
    cdef const double[::1] values
    cdef const Py_ssize_t[::1] chosen  # by number: the row of the cells
    cdef const double[:, ::1] gram  # None, or what stands in for the dot products
    cdef double[::1] squares  # by number: the row's product with itself
    cdef double[::1] scratch  # a dense row of zeros, for `product`
    cdef Py_ssize_t count, width
    cdef Py_ssize_t entries  # listed cells of the chosen rows

    cdef Row row(self, Py_ssize_t number) noexcept nogil
    cdef double product(self, Py_ssize_t first, Py_ssize_t second) noexcept nogil


cdef class RowList:
    cdef int32_t* members  # their numbers, newest first
    cdef Py_ssize_t count
    cdef Rows rows
    cdef int32_t[::1] storage  # `members` is its end
    cdef int32_t[::1] slots  # by number: where a member's cells and product lie
    cdef double[::1] by_slot  # the latest products
    cdef int level  # of the vector instructions

    cdef void add(self, int32_t number) noexcept nogil
    cdef void remove(self, int32_t number) noexcept nogil
    cdef void products(self, Row row, double* results) noexcept nogil
    cdef void products_using(self, Row row, double* by_slot, double* results) noexcept nogil
    cdef void _store(self, int32_t number) noexcept nogil
    cdef void _discard(self, int32_t number) noexcept nogil
    cdef void _multiply(self, Row row, double* by_slot) noexcept nogil


cdef RowList empty_list(Rows rows)
cdef Formula read_formula(formula) except *
cdef void finish(const Formula* formula, double* values, Py_ssize_t count, int level) noexcept nogil


cdef inline double dense_product(Row row, const double* dense) noexcept nogil:
    cdef double total = 0
    cdef Py_ssize_t entry
    for entry in range(row.count):
        total += row.values[entry] * dense[row.columns[entry]]
    return total


cdef inline double argument(
    const Formula* formula, double first, double product, double second
) noexcept nogil:
    """What `finish` takes, from two rows' squares and product. Their order decides the last bit."""
    if formula.shape != COSINE:
        return product if formula.shape == POLYNOMIAL else first - 2 * product + second
    cdef double squares = (first + formula.offset) * (second + formula.offset)
    return (product + formula.offset) / sqrt(squares) if squares > 0 else 0
