"""C4.5's single label, which is not always the most probable one."""

from wekalike.native.tolerant cimport clearly_greater


cdef inline Py_ssize_t tolerant_argmax(const double* chances, Py_ssize_t count) noexcept nogil:
    """From class 0, move on only to a class that is clearly more probable."""
    cdef Py_ssize_t label, best = 0
    for label in range(1, count):
        if clearly_greater(chances[label], chances[best]):
            best = label
    return best
