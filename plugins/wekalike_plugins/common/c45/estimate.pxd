"""C4.5's pessimistic estimate of the errors that a leaf will make on new rows."""

from libc.math cimport pow, sqrt

from wekalike.native.tolerant cimport about_at_most, about_equal
from wekalike_plugins.common.c45.class_counts cimport ClassSummary


cdef struct Confidence:
    double level  # C4.5's CF
    double deviations  # the normal quantile of 1 - level


cdef inline double _added_errors(
    Confidence confidence, double weight, double errors
) noexcept nogil:
    """The upper confidence limit of one or more errors, less those errors."""
    if errors + 0.5 >= weight:
        return max(weight - errors, 0.0)
    cdef double rate = (errors + 0.5) / weight
    cdef double square = confidence.deviations * confidence.deviations
    cdef double spread = sqrt(rate / weight - rate * rate / weight + square / (4 * weight * weight))
    cdef double limit = rate + square / (2 * weight) + confidence.deviations * spread
    return limit / (1 + square / weight) * weight - errors


cdef inline double estimated_errors(Confidence confidence, ClassSummary leaf) noexcept nogil:
    cdef double if_pure, if_one
    if about_equal(leaf.weight, 0):
        return 0
    if confidence.level > 0.5:
        return leaf.errors
    if leaf.errors >= 1:
        return leaf.errors + _added_errors(confidence, leaf.weight, leaf.errors)
    # The normal approximation fails near no errors: interpolate from the exact limit for none.
    if_pure = leaf.weight * (1 - pow(confidence.level, 1 / leaf.weight))
    if leaf.errors == 0:
        return if_pure
    if_one = _added_errors(confidence, leaf.weight, 1)
    return leaf.errors + (if_pure + leaf.errors * (if_one - if_pure))


cdef inline bint is_no_worse(double simpler_errors, double errors) noexcept nogil:
    """The simpler tree wins unless its estimate is higher by more than a tenth of a row."""
    return about_at_most(simpler_errors, errors + 0.1)
