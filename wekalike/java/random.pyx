"""java.util.Random. A kernel can carry on from `&random.generator`."""

from libc.stdint cimport int32_t, int64_t

from wekalike.native cimport random as native

import numpy as np


cdef class Random:
    def __init__(self, int64_t seed):
        self.generator = native.seeded(seed)

    def resuming_seed(self):
        return self.generator.state ^ native.seeded(0).state

    def next_int(self):
        return native.next_int(&self.generator)

    def next_below(self, int32_t bound):
        if bound < 1:
            raise ValueError(f"cannot draw a number below {bound}")
        return native.next_below(&self.generator, bound)

    def next_double(self):
        return native.next_double(&self.generator)

    def draws_below(self, int32_t bound, Py_ssize_t count):
        if bound < 1 and count > 0:
            raise ValueError(f"cannot draw a number below {bound}")
        draws = np.empty(count, dtype=np.intp)
        cdef Py_ssize_t[::1] view = draws
        cdef Py_ssize_t place
        with nogil:
            for place in range(count):
                view[place] = native.next_below(&self.generator, bound)
        return draws

    def shuffled(self, items):
        order = np.array(items, dtype=np.intp)
        cdef Py_ssize_t[::1] view = order
        if view.shape[0] > 1:
            with nogil:
                native.shuffle(&self.generator, &view[0], view.shape[0])
        return order

    def permutation(self, Py_ssize_t count):
        return self.shuffled(np.arange(count))
