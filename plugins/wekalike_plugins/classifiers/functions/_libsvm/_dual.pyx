"""Dual coordinate descent for a linear SVM (Hsieh and others, 2008), with WEKA's draws."""

import numpy as np

from libc.math cimport INFINITY, fabs

from wekalike.java.random cimport Random
from wekalike.native.random cimport next_below
from wekalike.native.signals cimport check_signals

cdef enum:
    MOST_PASSES = 1000


def solve_dual(
    cells,
    const double[::1] signs,
    const double[::1] costs,
    bint squared_loss,
    double tolerance,
    Random random,
):
    cdef const Py_ssize_t[::1] starts = cells.starts.astype(np.intp)
    cdef const int[::1] columns = cells.columns.astype(np.intc)
    cdef const double[::1] values = cells.values
    cdef Py_ssize_t count = signs.shape[0], active = count, place, row, entry, work = 0
    result = np.zeros(cells.width)
    cdef double[::1] weights = result, alphas = np.zeros(count), diagonal = np.zeros(count)
    cdef Py_ssize_t[::1] order = np.arange(count, dtype=np.intp)
    # Rows whose gradient lies beyond the last pass's extremes are set aside ("shrinking").
    cdef double upper = INFINITY, lower = -INFINITY, highest, lowest
    cdef double gradient, projected, bound, alpha, change
    cdef bint converged = False
    with nogil:
        for row in range(count):
            diagonal[row] = 0.5 / costs[row] if squared_loss else 0
            for entry in range(starts[row], starts[row + 1]):
                diagonal[row] += values[entry] * values[entry]
        for _ in range(MOST_PASSES):
            check_signals(&work, starts[count])
            for place in range(active):
                row = place + next_below(&random.generator, <int>(active - place))
                order[place], order[row] = order[row], order[place]
            highest, lowest, place = -INFINITY, INFINITY, 0
            while place < active:
                row = order[place]
                alpha, gradient = alphas[row], 0
                bound = INFINITY if squared_loss else costs[row]
                for entry in range(starts[row], starts[row + 1]):
                    gradient += weights[columns[entry]] * values[entry]
                gradient = gradient * signs[row] - 1
                if squared_loss:
                    gradient += alpha * (0.5 / costs[row])
                if (alpha == 0 and gradient > upper) or (alpha == bound and gradient < lower):
                    active -= 1
                    order[place], order[active] = order[active], row
                    continue
                place += 1
                projected = gradient
                if (alpha == 0 and gradient > 0) or (alpha == bound and gradient < 0):
                    projected = 0
                highest, lowest = max(highest, projected), min(lowest, projected)
                if fabs(projected) > 1e-12:
                    alphas[row] = min(max(alpha - gradient / diagonal[row], 0), bound)
                    change = (alphas[row] - alpha) * signs[row]
                    for entry in range(starts[row], starts[row + 1]):
                        weights[columns[entry]] += change * values[entry]
            if highest - lowest > tolerance:
                upper = highest if highest > 0 else INFINITY
                lower = lowest if lowest < 0 else -INFINITY
            elif active < count:
                active, upper, lower = count, INFINITY, -INFINITY
            else:
                converged = True
                break
    return result, converged
