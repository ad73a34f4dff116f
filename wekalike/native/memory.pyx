"""Scratch memory for kernels."""

from libc.stdlib cimport free, malloc
from libc.string cimport memset

cdef enum:
    LINK_BYTES = 16  # keeps the alignment that malloc gives


cdef class Workspace:
    """The base of kernels with scratch arrays, which last as long as the kernel does."""

    def __dealloc__(self):
        cdef void** block
        while self._last_block:
            block = self._last_block
            self._last_block = <void**>block[0]
            free(block)

    cdef void* allocate(self, Py_ssize_t count, size_t item_size) except NULL nogil:
        """An array that is not cleared, with one item to spare."""
        cdef void** block = <void**>allocate_or_raise(LINK_BYTES + (count + 1) * item_size)
        block[0] = self._last_block
        self._last_block = block
        return <char*>block + LINK_BYTES

    cdef void* allocate_zeros(self, Py_ssize_t count, size_t item_size) except NULL nogil:
        return memset(self.allocate(count, item_size), 0, (count + 1) * item_size)


cdef void* allocate_or_raise(size_t size) except NULL nogil:
    """A block that the caller frees."""
    cdef void* block = malloc(size + 1)
    if block == NULL:
        with gil:
            raise MemoryError()
    return block
