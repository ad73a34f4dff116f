"""Sums and variances, with WEKA's order of operations."""

cdef inline double sum_of(const double* terms, Py_ssize_t count) noexcept nogil:
    cdef double total = 0
    cdef Py_ssize_t place
    for place in range(count):
        total += terms[place]
    return total


cdef struct Moments:  # of a numeric class
    double weight  # the sum of w
    double total  # the sum of y·w
    double squares  # the sum of y·y·w


cdef inline Moments no_moments() noexcept nogil:
    return Moments(weight=0, total=0, squares=0)


cdef inline void add_target(Moments* moments, double target, double weight) noexcept nogil:
    moments.weight += weight
    moments.total += target * weight
    moments.squares += (target * target) * weight


cdef inline void add_moments(Moments* moments, const Moments* more) noexcept nogil:
    moments.weight += more.weight
    moments.total += more.total
    moments.squares += more.squares


cdef inline void subtract_moments(Moments* moments, const Moments* less) noexcept nogil:
    moments.weight -= less.weight
    moments.total -= less.total
    moments.squares -= less.squares


cdef inline double sum_of_squares(const Moments* moments) noexcept nogil:
    """The weighted sum of squared distances from the mean."""
    return moments.squares - (moments.total * moments.total) / moments.weight


cdef inline double branch_sum_of_squares(
    const Moments* moments, Py_ssize_t branches
) noexcept nogil:
    cdef double total = 0
    cdef Py_ssize_t branch
    for branch in range(branches):
        if moments[branch].weight > 0:
            total += sum_of_squares(&moments[branch])
    return total
