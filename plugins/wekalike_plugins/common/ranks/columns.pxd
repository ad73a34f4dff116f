"""Reading ranks without the GIL. Rows are those of the table."""

from libc.stdint cimport int32_t, uint16_t, uint32_t


cdef struct Column:
    uint32_t size  # the distinct values or declared labels; also the rank of a missing cell
    bint is_nominal
    bint has_missing  # anywhere in the table
    bint is_often_lowest  # so many cells have rank 0 that skipping them pays
    const double* values  # by rank; can be NULL if `RankedColumns` was not asked for all
    # One of the next two holds the ranks by row, unless the column is sparse. Then `wide` holds
    # those of the `listed_rows`, followed by the rank of all other rows.
    const uint16_t* narrow
    const uint32_t* wide
    bint is_sparse
    const int32_t* listed_rows  # in rising order
    Py_ssize_t listed_count


cdef class RankedColumns:
    cdef Column* columns  # by attribute of the data set; the class's is all zeros
    cdef readonly Py_ssize_t width  # the number of attributes
    cdef readonly Py_ssize_t most_ranks  # the greatest `size`
    cdef object _owner  # the table's columns, into which these point


cdef inline double value_of(const Column* column, uint32_t rank) noexcept nogil:
    return column.values[rank]


cdef inline uint32_t _sparse_rank(const Column* column, int32_t row) noexcept nogil:
    cdef Py_ssize_t low = 0, high = column.listed_count, middle
    while low < high:
        middle = (low + high) >> 1
        if column.listed_rows[middle] < row:
            low = middle + 1
        else:
            high = middle
    if low < column.listed_count and column.listed_rows[low] == row:
        return column.wide[low]
    return column.wide[column.listed_count]


cdef inline uint32_t rank_at(const Column* column, int32_t row) noexcept nogil:
    if column.narrow:
        return column.narrow[row]
    return _sparse_rank(column, row) if column.is_sparse else column.wide[row]


cdef inline void gather_ranks(
    const Column* column, const int32_t* rows, Py_ssize_t count, uint32_t* ranks
) noexcept nogil:
    cdef const uint16_t* narrow = column.narrow
    cdef const uint32_t* wide = column.wide
    cdef Py_ssize_t place
    if narrow:
        for place in range(count):
            ranks[place] = narrow[rows[place]]
    elif column.is_sparse:
        for place in range(count):
            ranks[place] = _sparse_rank(column, rows[place])
    else:
        for place in range(count):
            ranks[place] = wide[rows[place]]
