"""KStar's chances of turning one value into another.

A row of *parameters* holds the s of one value to predict from, and the factor of a training row
that misses the attribute. Sums run over distinct training values, each times its count.
"""

from libc.math cimport INFINITY, fabs, pow
from libc.stdint cimport int32_t

from wekalike.native.exp cimport java_exp, java_exp_bounded

import numpy as np

cdef enum:
    RUN = 256  # distinct values whose factors are found together

cdef double LEAST = 0.005  # of s; for labels, also of 1 - s
cdef double TOLERANCE = 0.01  # on the number of rows that take part
cdef double SAME_DISTANCE = 1e-5
cdef double NEGLIGIBLE_POWER = 45  # So much below the nearest value's, a term is lost in the sum.
cdef double NEAR_UNDERFLOW = 2.0 ** -300


cdef struct Numbers:
    const double* values  # distinct and rising
    const double* counts
    Py_ssize_t size
    double rows


cdef struct Nearest:
    double first, second  # distances; infinite if there is none
    double count  # of rows at the first


cdef struct Trial:
    double excess  # of the effective number of rows over its target
    double mean  # factor


def number_parameters(
    const double[::1] values, const double[::1] counts, const double[::1] cells,
    const double[::1] queries, int blend, char missing_mode,
):
    result = np.ones((queries.shape[0], 2))
    cdef double[:, ::1] parameters = result
    cdef Numbers numbers = Numbers(&values[0], &counts[0], values.shape[0], cells.shape[0])
    cdef Nearest nearest
    cdef Py_ssize_t query
    cdef double x, scale, farthest
    with nogil:
        for query in range(queries.shape[0]):
            x = queries[query]
            nearest = _nearest(&cells[0], cells.shape[0], x)
            if nearest.second == INFINITY:
                continue
            parameters[query, 0] = scale = _scale(&numbers, x, nearest, blend)
            farthest = max(fabs(values[0] - x), fabs(values[numbers.size - 1] - x))
            parameters[query, 1] = _missing_factor(
                missing_mode,
                _try_scale(&numbers, x, nearest.first, scale, 0).mean,
                scale * java_exp(-2 * farthest * scale),
            )
    return result


def label_parameters(
    const double[::1] matches, double rows, double labels, int blend, char missing_mode
):
    result = np.empty((matches.shape[0], 2))
    cdef double[:, ::1] parameters = result
    cdef Py_ssize_t query
    cdef double count, stay, low, high, least
    cdef Trial trial
    cdef int step
    for query in range(matches.shape[0]):
        count, low, high, least = matches[query], LEAST, 1 - LEAST, 0
        stay = high
        trial = _try_stay(stay, count, rows, labels, blend)
        if not trial.excess > 0:
            for step in range(40):
                stay = (low + high) / 2 if step else 1 - blend / 100.0
                trial = _try_stay(stay, count, rows, labels, blend)
                if fabs(trial.excess) <= TOLERANCE:
                    break
                low, high = (stay, high) if trial.excess > 0 else (low, stay)
            least = (1 - stay) / labels + (stay if count == rows else 0)
        parameters[query, 0] = stay
        parameters[query, 1] = _missing_factor(missing_mode, trial.mean, least)
    return result


def class_sums(
    const int32_t[:, ::1] codes, const Py_ssize_t[::1] starts, const double[::1] values,
    const double[::1] labels, const double[::1] targets, Py_ssize_t classes,
    const double[:, ::1] x, const double[:, :, ::1] parameters,
):
    result = np.zeros((x.shape[0], classes or 2))
    cdef double[:, ::1] sums = result
    cdef double[::1] products = np.empty(targets.shape[0]), factors = np.empty(values.shape[0] + 1)
    cdef Py_ssize_t query, feature, size, row, gaps, rows = targets.shape[0]
    cdef double product, columns = x.shape[1] + 1
    with nogil:
        for query in range(x.shape[0]):
            products[:], gaps = 1, 0
            for feature in range(x.shape[1]):
                if x[query, feature] != x[query, feature]:
                    gaps += 1
                    continue
                size = starts[feature + 1] - starts[feature]
                _fill_factors(
                    &factors[0], &values[starts[feature]], size, labels[feature],
                    x[query, feature], parameters[query, feature, 0],
                )
                factors[size] = parameters[query, feature, 1]
                _multiply(&products[0], &codes[feature, 0], rows, &factors[0])
            if gaps:
                _divide_by_total(&products[0], rows)
            for row in range(rows):
                product = products[row]
                if gaps:  # The known values stand in for the missing ones.
                    product = pow(product, columns / (columns - gaps))
                if classes:
                    sums[query, <Py_ssize_t>targets[row]] += product
                else:
                    sums[query, 0] += product * targets[row]
                    sums[query, 1] += product
    return result


cdef inline double _missing_factor(char mode, double mean, double least) noexcept nogil:
    if mode == b"a":
        return mean
    if mode == b"m":
        return min(least, 1)
    return 0 if mode == b"d" else 1


cdef inline Trial _trial(double total, double squares, double target) noexcept nogil:
    return Trial((total * total / squares if squares else 0) - target, total)


cdef Trial _try_stay(
    double stay, double count, double rows, double labels, int blend
) noexcept nogil:
    cdef double other = (1 - stay) / labels / rows, own = ((1 - stay) / labels + stay) / rows
    return _trial(
        own * count + other * (rows - count),
        own * own * count + other * other * (rows - count),
        (rows - count) * blend / 100 + count,
    )


cdef Nearest _nearest(const double* cells, Py_ssize_t rows, double x) noexcept nogil:
    """Distances within the tolerance count as one, so the order of the rows matters."""
    cdef Nearest found = Nearest(INFINITY, INFINITY, 0)
    cdef Py_ssize_t row
    cdef double distance
    for row in range(rows):
        distance = fabs(cells[row] - x)
        if not distance + SAME_DISTANCE < found.second:
            continue
        if distance + SAME_DISTANCE < found.first:
            found = Nearest(distance, found.first, 1)
        elif fabs(distance - found.first) < SAME_DISTANCE:
            found.count += 1
        else:
            found.second = distance
    return found


cdef double _scale(const Numbers* numbers, double x, Nearest nearest, int blend) noexcept nogil:
    """The s at which the blend's share of the rows take part, by bisection."""
    cdef double target = (numbers.rows - nearest.count) * blend / 100 + nearest.count + (not blend)
    cdef double scale = 1 / (nearest.second - nearest.first), low = LEAST, high = 16 * scale
    cdef double excess, best = scale, least_miss = INFINITY
    if _try_scale(numbers, x, nearest.first, low, target).excess < 0:
        return low
    if _try_scale(numbers, x, nearest.first, high, target).excess > 0:
        return high
    for _ in range(41):
        excess = _try_scale(numbers, x, nearest.first, scale, target).excess
        if fabs(excess) < least_miss:
            best, least_miss = scale, fabs(excess)
        if least_miss <= TOLERANCE:
            break
        low, high = (scale, high) if excess > 0 else (low, scale)
        scale = (low + high) / 2
    return best


cdef Trial _try_scale(
    const Numbers* numbers, double x, double nearest, double scale, double target
) noexcept nogil:
    cdef double reach = nearest + SAME_DISTANCE + NEGLIGIBLE_POWER / (2 * scale)
    cdef Py_ssize_t place, size, start = _first_above(numbers, x - reach)
    cdef Py_ssize_t end = _first_above(numbers, x + reach)
    cdef double share, total = 0, squares = 0, per_row = 1 / numbers.rows
    cdef double factors[RUN]
    while start < end:
        size = min(<Py_ssize_t>RUN, end - start)
        _fill_factors(factors, numbers.values + start, size, 0, x, scale)
        for place in range(size):
            share = factors[place] * per_row
            total += share * numbers.counts[start + place]
            squares += share * share * numbers.counts[start + place]
        start += size
    return _trial(total, squares, target)


cdef inline Py_ssize_t _first_above(const Numbers* numbers, double value) noexcept nogil:
    cdef Py_ssize_t middle, low = 0, high = numbers.size
    while low < high:
        middle = (low + high) // 2
        if numbers.values[middle] <= value:
            low = middle + 1
        else:
            high = middle
    return low


cdef void _fill_factors(
    double* factors, const double* values, Py_ssize_t size, double labels, double x, double scale
) noexcept nogil:
    cdef Py_ssize_t place
    if labels:
        for place in range(size):
            factors[place] = (1 - scale) / labels + (scale if values[place] == x else 0)
    elif size and 2 * scale * max(fabs(values[0] - x), fabs(values[size - 1] - x)) <= 600:
        for place in range(size):
            factors[place] = scale * java_exp_bounded(-2 * fabs(values[place] - x) * scale)
    else:
        for place in range(size):
            factors[place] = scale * java_exp(-2 * fabs(values[place] - x) * scale)


cdef void _multiply(
    double* products, const int32_t* codes, Py_ssize_t rows, const double* factors
) noexcept nogil:
    """Only the products' ratios count, so they are kept where many factors cannot underflow."""
    cdef Py_ssize_t row
    cdef double total = 0
    for row in range(rows):
        products[row] *= factors[codes[row]]
        total += products[row]
    if not NEAR_UNDERFLOW < total < 1 / NEAR_UNDERFLOW:
        _divide_by_total(products, rows)


cdef void _divide_by_total(double* products, Py_ssize_t rows) noexcept nogil:
    cdef Py_ssize_t row
    cdef double total = 0
    for row in range(rows):
        total += products[row]
    for row in range(rows if total > 0 else 0):
        products[row] /= total
