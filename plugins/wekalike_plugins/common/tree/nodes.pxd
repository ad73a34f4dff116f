"""The kinds of node, as `NodeKind` in kinds.py describes them."""

cdef enum:
    LEAF = 0
    AT_MOST = 4
    ONE_LABEL = 5
    BELOW = 6
    EACH_LABEL = 8
    EMPTY = 16


cdef struct Neighbours:  # of a numeric cut, among the training rows that reach it
    double below  # the greatest value that takes the first branch
    double above  # the least that takes the second


cdef inline bint is_split(int kind) noexcept nogil:
    return kind & (EMPTY - 1) != 0


cdef inline Py_ssize_t branch_count(int kind, double threshold) noexcept nogil:
    if kind == EACH_LABEL:
        return <Py_ssize_t>threshold
    return 2 if is_split(kind) else 0


cdef inline Py_ssize_t branch_of(int kind, double threshold, double value) noexcept nogil:
    """The branch that a known value takes."""
    if kind == EACH_LABEL:
        return <Py_ssize_t>value
    if kind == ONE_LABEL:
        return value != threshold
    return value > threshold if kind == AT_MOST else value >= threshold
