"""x ln x, singly and for arrays; see entropy.h."""

cdef extern from "entropy.h" nogil:
    enum:
        ENTROPY_LANES

    ctypedef void (*EntropyTerms)(double* weights, Py_ssize_t count) noexcept nogil

    double entropy_term(double weight)
    EntropyTerms best_entropy_terms()
