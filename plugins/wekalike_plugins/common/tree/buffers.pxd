"""Arrays that grow without the GIL. Their owner frees them."""

from libc.stdlib cimport realloc


cdef inline int reserve(
    void* address, Py_ssize_t* capacity, Py_ssize_t needed, size_t item_size
) except -1 nogil:
    """Make room for `needed` items in the array whose pointer is at `address`; it may move."""
    cdef void* grown
    if needed <= capacity[0]:
        return 0
    needed = max(needed, capacity[0] + capacity[0] // 2, 64)
    grown = realloc((<void**>address)[0], needed * item_size)
    if grown == NULL:
        with gil:
            raise MemoryError()
    (<void**>address)[0] = grown
    capacity[0] = needed
    return 0
