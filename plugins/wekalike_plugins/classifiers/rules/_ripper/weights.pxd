"""The weight of some rows, and of those among them that have the class being learnt."""

cdef struct Weights:
    double total
    double positive


cdef inline void add_weights(Weights* weights, Weights more) noexcept nogil:
    weights.total += more.total
    weights.positive += more.positive
