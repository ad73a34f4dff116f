"""Class weights, at a cost that depends on the classes present and hardly on those declared."""

cimport cython
from libc.math cimport M_LN2
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from wekalike.native.bits cimport lowest_bit
from wekalike.native.memory cimport Workspace
from wekalike.native.tolerant cimport clearly_greater
from wekalike_plugins.common.c45.entropy cimport entropy_term
from wekalike_plugins.common.c45.training_set cimport Case


@cython.final
cdef class ClassCounts(Workspace):
    """Sums each class's weight, and apart from that the total, in the order of the additions."""

    def __init__(self, Py_ssize_t class_count):
        self._words = class_count // 64 + 1
        self.labels = <int32_t*>self.allocate(class_count, sizeof(int32_t))
        self.weights = <double*>self.allocate(class_count, sizeof(double))
        self._sums = <double*>self.allocate(class_count, sizeof(double))
        self._marks = <uint64_t*>self.allocate(self._words, sizeof(uint64_t))
        memset(self._sums, 0, class_count * sizeof(double))
        memset(self._marks, 0, self._words * sizeof(uint64_t))

    cdef void add_cases(self, const Case* cases, Py_ssize_t count) noexcept nogil:
        cdef double* sums = self._sums
        cdef double total = self.total
        cdef uint64_t marks = 0
        cdef Py_ssize_t place
        if self._words > 1:
            for place in range(count):
                self.add(cases[place].label, cases[place].weight)
            return
        for place in range(count):  # The same, with the marks and the total in registers.
            sums[cases[place].label] += cases[place].weight
            marks |= 1ULL << cases[place].label
            total += cases[place].weight
        self._marks[0] |= marks
        self.total = total

    cdef ClassSummary close(self) noexcept nogil:
        """List the sums, and start again from nothing.

        The majority starts as class 0 of no weight, and moves on only to a clearly heavier class.
        """
        cdef Py_ssize_t word, size = 0
        cdef int32_t label, majority = 0
        cdef double heaviest = 0, correct = self._sums[0], total = self.total
        cdef uint64_t marks
        for word in range(self._words):
            marks = self._marks[word]
            self._marks[word] = 0
            while marks:
                label = <int32_t>(64 * word + lowest_bit(marks))
                marks &= marks - 1
                self.labels[size] = label
                self.weights[size] = self._sums[label]
                self._sums[label] = 0
                if clearly_greater(self.weights[size], heaviest):
                    majority = label
                    heaviest = correct = self.weights[size]
                size += 1
        self.size = size
        self.total = 0
        return ClassSummary(weight=total, errors=total - correct, majority=majority)

    cdef ClassSummary summarise(self, const Case* cases, Py_ssize_t count) noexcept nogil:
        self.add_cases(cases, count)
        return self.close()

    cdef double entropy(self, double weight) noexcept nogil:
        """The bits per unit of weight in the classes that `close` has listed."""
        cdef double terms = entropy_term(weight)
        cdef Py_ssize_t index
        for index in range(self.size):
            terms -= entropy_term(self.weights[index])
        return terms / M_LN2 / weight
