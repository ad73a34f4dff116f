"""Vector levels.

Write a loop once, as a `cdef inline` function. Call it from one-line wrappers that return
`avx2_void` and `avx512_void`, and choose among them with `simd_level()`, once per call from Python.
"""

cdef extern from "simd.h" nogil:
    ctypedef void avx2_void
    ctypedef void avx512_void

    enum:
        SIMD_PLAIN
        SIMD_AVX2
        SIMD_AVX512

    int simd_level()
