from wekalike.native.random cimport Generator


cdef class Random:
    cdef Generator generator
