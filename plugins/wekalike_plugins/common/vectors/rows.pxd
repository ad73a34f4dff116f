from libc.stdint cimport int32_t


cdef struct Terms:
    # Of a weighted sum of columns.
    const int32_t* columns  # NULL for all, in order
    const double* weights
    Py_ssize_t count
    double start  # what the sum begins with


# Set `sums` for `rows` rows, whose columns begin `stride` cells apart. Both arrays must have room
# up to a multiple of 8 rows.
cdef void add_products(
    int level, const double* cells, Py_ssize_t stride, Terms terms, double* sums, Py_ssize_t rows
) noexcept nogil

# Replace each value by Java's exp of `factor` times it.
cdef void exponentiate(int level, double* values, Py_ssize_t count, double factor) noexcept nogil
