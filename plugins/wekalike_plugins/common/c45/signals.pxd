"""Lets Ctrl-C stop a kernel that runs without the GIL."""

from cpython.exc cimport PyErr_CheckSignals


cdef inline int heed_signals(Py_ssize_t* work_done, Py_ssize_t rows) except -1 nogil:
    """Count a pass over some rows, and look for a signal about ten times a second."""
    work_done[0] += rows + 16
    if work_done[0] > 1 << 23:
        work_done[0] = 0
        with gil:
            PyErr_CheckSignals()
    return 0
