"""Stochastic gradient descent on a linear function."""

from libc.math cimport fabs
from libc.stdint cimport int32_t

from wekalike.native.exp cimport java_exp
from wekalike.native.signals cimport check_signals

cdef enum:
    HINGE, LOGISTIC, SQUARED, INSENSITIVE, HUBER

cdef double LEAST_SCALE = 1e-9


cdef inline double _pull(int loss, double target, double output, double epsilon) noexcept nogil:
    """The loss's derivative by the output, negated."""
    cdef double margin = target * output, residual = target - output, odds
    if loss == HINGE:
        return target if margin < 1 else 0
    if loss == LOGISTIC:
        odds = java_exp(-fabs(margin))
        return target * ((1 if margin < 0 else odds) / (odds + 1))
    if loss == SQUARED:
        return residual
    if loss == INSENSITIVE:
        return (residual > epsilon) - <double>(residual < -epsilon)
    return min(max(residual, -epsilon), epsilon)


cdef inline double _product(
    const double* values, const int32_t* columns, Py_ssize_t count, const double* slopes,
    bint is_full,
) noexcept nogil:
    """In four sums that do not wait for each other."""
    cdef double[4] sums = [0, 0, 0, 0]
    cdef Py_ssize_t entry = 0, lane
    if is_full:
        while entry + 4 <= count:
            for lane in range(4):
                sums[lane] += values[entry + lane] * slopes[entry + lane]
            entry += 4
    while entry + 4 <= count:
        for lane in range(4):
            sums[lane] += values[entry + lane] * slopes[columns[entry + lane]]
        entry += 4
    cdef double rest = 0
    for entry in range(entry, count):
        rest += values[entry] * slopes[columns[entry]]
    return (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest


def descend(
    cells, const double[::1] targets, const double[::1] decays, double[::1] slopes,
    double intercept, *, int loss, double rate, double epsilon, Py_ssize_t epochs,
):
    cdef const Py_ssize_t[::1] starts = cells.starts
    cdef const int32_t[::1] all_columns = cells.columns
    cdef const double[::1] all_values = cells.values
    cdef const int32_t* columns
    cdef const double* values
    cdef double* weights = &slopes[0]
    cdef Py_ssize_t _, row, entry, count, width = slopes.shape[0], work_done = 0
    cdef double scale = 1, output, step  # Decay shrinks `scale`, and not each slope.
    with nogil:
        for _ in range(epochs):
            check_signals(&work_done, targets.shape[0] + all_values.shape[0] // 4)
            for row in range(targets.shape[0]):
                count = starts[row + 1] - starts[row]
                columns, values = &all_columns[starts[row]], &all_values[starts[row]]
                output = scale * _product(values, columns, count, weights, count == width)
                step = rate * _pull(loss, targets[row], output + intercept, epsilon)
                scale *= decays[row]
                if fabs(scale) < LEAST_SCALE:
                    for entry in range(width):
                        weights[entry] *= scale
                    scale = 1
                if step == 0:
                    continue
                intercept += step
                step *= 1 / scale
                if count == width:
                    for entry in range(count):
                        weights[entry] += step * values[entry]
                else:
                    for entry in range(count):
                        weights[columns[entry]] += step * values[entry]
        for entry in range(width):
            weights[entry] *= scale
    return intercept
