cimport cython


@cython.final
cdef class RuleStats:
    cdef readonly Py_ssize_t size  # the number of conditions
    cdef readonly double covered, true_positive, false_positive
    cdef readonly double uncovered, false_negative  # what the rules counted with it leave

    cdef RuleStats without(self, RuleStats rule)
