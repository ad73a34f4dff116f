"""Lets Ctrl-C stop a kernel that runs without the GIL."""

from cpython.exc cimport PyErr_CheckSignals

cdef enum:
    WORK_PER_CHECK = 1 << 23  # in steps of a few nanoseconds, such as visiting a row


cdef inline bint check_signals(Py_ssize_t* work_done, Py_ssize_t work) except -1 nogil:
    """Count `work`, and look for a signal after each `WORK_PER_CHECK`. Return whether it looked."""
    work_done[0] += work + 16
    if work_done[0] < WORK_PER_CHECK:
        return False
    work_done[0] = 0
    with gil:
        PyErr_CheckSignals()
    return True
