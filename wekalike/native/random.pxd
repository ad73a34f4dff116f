"""java.util.Random, for kernels that run without the GIL."""

from libc.stdint cimport int32_t, int64_t, uint64_t


cdef struct Generator:
    uint64_t state  # 48 bits


cdef inline Generator seeded(int64_t seed) noexcept nogil:
    cdef Generator generator
    generator.state = (<uint64_t>seed ^ 0x5DEECE66DULL) & 0xFFFFFFFFFFFFULL
    return generator


cdef inline int64_t next_bits(Generator* generator, int count) noexcept nogil:
    generator.state = (generator.state * 0x5DEECE66DULL + 11) & 0xFFFFFFFFFFFFULL
    return <int64_t>(generator.state >> (48 - count))


cdef inline int32_t next_int(Generator* generator) noexcept nogil:
    return <int32_t>next_bits(generator, 32)


cdef inline int32_t next_below(Generator* generator, int32_t bound) noexcept nogil:
    """Java's nextInt(bound), for a bound above 0."""
    cdef int64_t draw = next_bits(generator, 31)
    cdef int32_t value
    if bound & (bound - 1) == 0:
        return <int32_t>((bound * draw) >> 31)
    value = <int32_t>draw % bound
    while draw - value + bound - 1 > 0x7FFFFFFF:
        draw = next_bits(generator, 31)
        value = <int32_t>draw % bound
    return value


cdef inline double next_double(Generator* generator) noexcept nogil:
    cdef int64_t high = next_bits(generator, 26)
    return <double>((high << 27) + next_bits(generator, 27)) / 9007199254740992.0


cdef inline void shuffle(Generator* generator, Py_ssize_t* items, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t place, other
    for place in range(count - 1, 0, -1):
        other = next_below(generator, <int32_t>(place + 1))
        items[place], items[other] = items[other], items[place]
