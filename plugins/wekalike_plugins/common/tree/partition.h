/* The loop of `_Predictor._partition`, four items at a time. */
#ifndef WEKALIKE_TREE_PARTITION_H
#define WEKALIKE_TREE_PARTITION_H

#include <stddef.h>
#include <stdint.h>

#include "simd.h"

#ifdef WEKALIKE_X86_SIMD
#include <immintrin.h>

/* By the mask of the items that take the second branch: an order that puts those first. */
#define ORDER(a, b, c, d) {2 * a, 2 * a + 1, 2 * b, 2 * b + 1, 2 * c, 2 * c + 1, 2 * d, 2 * d + 1}
static const int32_t SECONDS_FIRST[16][8] __attribute__((aligned(32))) = {
    ORDER(0, 1, 2, 3), ORDER(0, 1, 2, 3), ORDER(1, 0, 2, 3), ORDER(0, 1, 2, 3),
    ORDER(2, 0, 1, 3), ORDER(0, 2, 1, 3), ORDER(1, 2, 0, 3), ORDER(0, 1, 2, 3),
    ORDER(3, 0, 1, 2), ORDER(0, 3, 1, 2), ORDER(1, 3, 0, 2), ORDER(0, 1, 3, 2),
    ORDER(2, 3, 0, 1), ORDER(0, 2, 3, 1), ORDER(1, 2, 3, 0), ORDER(0, 1, 2, 3),
};
#undef ORDER

/* Values above the threshold, `or_equal` to it, take the second branch. An item is two words, of
 * which the first is its row. This stops before a missing value or the last few items, returns how
 * many it has moved into the `free_places`, and adds those of the second branch to `seconds`. */
__attribute__((target("avx2"))) static ptrdiff_t partition_by_fours(
    const double *values, double threshold, int or_equal, const uint32_t *items, ptrdiff_t count,
    uint32_t *moved, ptrdiff_t free_places, ptrdiff_t *seconds) {
    __m256d thresholds = _mm256_set1_pd(threshold);
    ptrdiff_t place = 0, low = 0;
    /* All four go to both ends, which must not overlap. */
    for (; place + 8 <= count; place += 4, items += 8) {
        __m256d four =
            _mm256_setr_pd(values[items[0]], values[items[2]], values[items[4]], values[items[6]]);
        if (_mm256_movemask_pd(_mm256_cmp_pd(four, four, _CMP_UNORD_Q))) break;
        int mask = _mm256_movemask_pd(or_equal ? _mm256_cmp_pd(four, thresholds, _CMP_GE_OQ)
                                               : _mm256_cmp_pd(four, thresholds, _CMP_GT_OQ));
        __m256i ordered = _mm256_permutevar8x32_epi32(
            _mm256_loadu_si256((const __m256i *)items), *(const __m256i *)SECONDS_FIRST[mask]);
        _mm256_storeu_si256((__m256i *)(moved + 2 * low), ordered);
        _mm256_storeu_si256((__m256i *)(moved + 2 * (low + free_places - place - 4)), ordered);
        low += __builtin_popcount(mask);
    }
    *seconds += low;
    return place;
}
#else
#define partition_by_fours(...) 0
#endif

#endif
