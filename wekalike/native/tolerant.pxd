"""WEKA's comparisons to within 1e-6. All are false with NaN."""

cdef inline bint about_equal(double left, double right) noexcept nogil:
    return left == right or (left - right < 1e-6 and right - left < 1e-6)


cdef inline bint clearly_greater(double left, double right) noexcept nogil:
    return left - right > 1e-6


cdef inline bint clearly_less(double left, double right) noexcept nogil:
    return right - left > 1e-6


cdef inline bint about_at_least(double left, double right) noexcept nogil:
    return right - left < 1e-6 or left >= right


cdef inline bint about_at_most(double left, double right) noexcept nogil:
    return left - right < 1e-6 or left <= right
