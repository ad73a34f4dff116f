/* Choosing vector instructions at run time. Every level gives the same bits. */
#ifndef WEKALIKE_SIMD_H
#define WEKALIKE_SIMD_H

#include <stdlib.h>
#include <string.h>

enum { SIMD_PLAIN, SIMD_AVX2, SIMD_AVX512 };

#if defined(__x86_64__) && defined(__GNUC__) && !defined(WEKALIKE_PLAIN)
#define WEKALIKE_X86_SIMD 1
#define avx2_void __attribute__((target("avx2"), flatten)) void
#define avx512_void __attribute__((target("avx512f,avx512dq,avx512vl"), flatten)) void

static inline int supported_simd_level(void) {
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
        return SIMD_AVX512;
    }
    return __builtin_cpu_supports("avx2") ? SIMD_AVX2 : SIMD_PLAIN;
}
#else
#define avx2_void void
#define avx512_void void

static inline int supported_simd_level(void) { return SIMD_PLAIN; }
#endif

/* The processor's best level, unless WEKALIKE_SIMD caps it at "plain" or "avx2". */
static inline int simd_level(void) {
    const char *cap = getenv("WEKALIKE_SIMD");
    int level = supported_simd_level();
    if (cap && strcmp(cap, "plain") == 0) return SIMD_PLAIN;
    if (cap && strcmp(cap, "avx2") == 0 && level > SIMD_AVX2) return SIMD_AVX2;
    return level;
}

#endif
