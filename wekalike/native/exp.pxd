"""Java's exp, to the last bit."""

cdef extern from "exp.h" nogil:
    double java_exp(double x)
    double java_exp_bounded(double x)  # For |x| <= 600; loops over it vectorise.
