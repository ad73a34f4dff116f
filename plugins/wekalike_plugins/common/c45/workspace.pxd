cdef class Workspace:
    cdef void** _last_block  # Each starts with the address of the one before.
    cdef void* allocate(self, Py_ssize_t count, size_t item_size) except NULL


cdef void* allocate_or_raise(size_t size) except NULL nogil
