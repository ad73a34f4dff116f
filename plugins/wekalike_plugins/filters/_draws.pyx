"""Long runs of random draws, as WEKA's filters make them."""

from libc.stdint cimport int32_t, uint8_t

from wekalike.java.random cimport Random
from wekalike.native.random cimport next_below, next_double

import numpy as np


def draw_to_end(rows, Py_ssize_t size, Random random not None):
    order = np.array(rows, dtype=np.intp)
    cdef Py_ssize_t[::1] view = order
    cdef Py_ssize_t count = view.shape[0], end, drawn
    with nogil:
        for end in range(count, count - min(size, count), -1):
            drawn = next_below(&random.generator, <int32_t>end)
            view[drawn], view[end - 1] = view[end - 1], view[drawn]
    return order


def draw_distinct(Py_ssize_t count, Py_ssize_t size, Random random not None):
    places = np.empty(min(size, count), dtype=np.intp)
    cdef Py_ssize_t[::1] view = places
    cdef uint8_t[::1] taken = np.zeros(count, dtype=np.uint8)
    cdef Py_ssize_t filled = 0, drawn
    with nogil:
        while filled < view.shape[0]:
            drawn = next_below(&random.generator, <int32_t>count)
            if not taken[drawn]:
                taken[drawn] = True
                view[filled] = drawn
                filled += 1
    return places


def draw_doubles(Py_ssize_t count, Random random not None):
    draws = np.empty(count)
    cdef double[::1] view = draws
    cdef Py_ssize_t place
    with nogil:
        for place in range(count):
            view[place] = next_double(&random.generator)
    return draws


def draw_cycle(Py_ssize_t count, Random random not None):
    order = np.arange(count)
    cdef Py_ssize_t[::1] view = order
    cdef Py_ssize_t place, drawn
    with nogil:
        for place in range(count - 1, 0, -1):
            drawn = <Py_ssize_t>(next_double(&random.generator) * place)
            view[drawn], view[place] = view[place], view[drawn]
    return order


def draw_reservoir(Py_ssize_t count, Py_ssize_t size, Random random not None):
    slots = np.arange(min(size, count))
    cdef Py_ssize_t[::1] view = slots
    cdef Py_ssize_t row
    with nogil:
        for row in range(view.shape[0], count):
            if next_double(&random.generator) < size / (row + 1.0):
                view[<Py_ssize_t>(size * next_double(&random.generator))] = row
    return slots
