cdef double rounded_log(double number) noexcept nogil
