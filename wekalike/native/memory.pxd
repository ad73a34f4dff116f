"""Memory for kernels. Every function raises `MemoryError` itself, with or without the GIL."""

from libc.stdlib cimport realloc


cdef class Workspace:
    cdef void** _last_block  # Each starts with the address of the one before.

    cdef void* allocate(self, Py_ssize_t count, size_t item_size) except NULL nogil
    cdef void* allocate_zeros(self, Py_ssize_t count, size_t item_size) except NULL nogil


cdef void* allocate_or_raise(size_t size) except NULL nogil


cdef inline int reserve(
    void* address, Py_ssize_t* capacity, Py_ssize_t needed, size_t item_size
) except -1 nogil:
    """Make room for `needed` items in the array whose pointer is at `address`.

    The array may move, and its owner frees it.
    """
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
