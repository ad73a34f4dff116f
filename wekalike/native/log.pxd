"""Java's natural logarithm, to the last bit."""

cdef double java_log(double number) noexcept nogil
