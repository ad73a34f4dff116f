"""The weight of some rows, and of those among them that have the class being learnt."""

cdef struct CoveredWeight:
    double total
    double positive


cdef inline void add_weights(CoveredWeight* weights, CoveredWeight more) noexcept nogil:
    weights.total += more.total
    weights.positive += more.positive
