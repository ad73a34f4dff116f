"""The logarithm of the gamma function, the same on every processor.

SciPy's is built with fused multiplications on ARM, and its last bit can then reverse an arc.
The coefficients are those of S. L. Moshier, Methods and Programs for Mathematical Functions (1989).
"""

from libc.math cimport NAN

from wekalike.native.log cimport java_log

import numpy as np


cdef double[6] NUMERATOR = [
    -1378.25152569120859100, -38801.6315134637840924, -331612.992738871184744,
    -1162370.97492762307383, -1721737.00820839662146, -853555.664245765465627,
]
cdef double[7] DENOMINATOR = [
    1, -351.815701436523470549, -17064.2106651881159223, -220528.590553854454839,
    -1139334.44367982507207, -2532523.07177582951285, -2018891.41433532773231,
]
cdef double[5] STIRLING = [
    8.11614167470508450300e-4, -5.95061904284301438324e-4, 7.93650340457716943945e-4,
    -2.77777777730099687205e-3, 8.33333333333331927722e-2,
]
cdef double[3] SHORT_STIRLING = [1.0 / 1260, -1.0 / 360, 1.0 / 12]
cdef double LOG_ROOT_TWO_PI = 0.91893853320467274178


cdef inline double _polynomial(const double* coefficients, int count, double x) noexcept nogil:
    cdef double result = coefficients[0]
    cdef int place
    for place in range(1, count):
        result = result * x + coefficients[place]
    return result


cdef inline double _of_small(double x) noexcept nogil:
    """The recurrence moves x to between 2 and 3, where a rational function fits."""
    cdef double factor = 1
    while x >= 3:
        x -= 1
        factor *= x
    while x < 2:
        factor /= x
        x += 1
    x -= 2
    return java_log(factor) + x * _polynomial(NUMERATOR, 6, x) / _polynomial(DENOMINATOR, 7, x)


cdef inline double _of_large(double x) noexcept nogil:
    cdef double leading = (x - 0.5) * java_log(x) - x + LOG_ROOT_TWO_PI
    if x > 1e8:
        return leading
    if x >= 1000:
        return leading + _polynomial(SHORT_STIRLING, 3, 1 / (x * x)) / x
    return leading + _polynomial(STIRLING, 5, 1 / (x * x)) / x


def log_gamma(values):
    result = np.array(values, dtype=np.float64, order="C")
    cdef double[::1] flat = result.reshape(-1)
    cdef Py_ssize_t place
    cdef double x
    with nogil:
        for place in range(flat.shape[0]):
            x = flat[place]
            flat[place] = _of_large(x) if x >= 13 else _of_small(x) if x > 0 else NAN
    return result
