/* x ln x for whole arrays, which is most of the work of evaluating splits.
 *
 * C4.5 compares gains to within 1e-6, so this ln need not be the C library's. It is within 2e-14
 * of it, and made of plain arithmetic, so that it vectorises and gives the same bits everywhere.
 */
#ifndef WEKALIKE_C45_ENTROPY_H
#define WEKALIKE_C45_ENTROPY_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "simd.h"

enum { ENTROPY_LANES = 8 };

/* x ln x, or 0 below 1e-6. */
static inline double entropy_term(double weight) {
    const uint64_t root_of_half = 0x3FE6A09E667F3BCDULL, one = 0x3FF0000000000000ULL;
    const uint64_t two_to_52 = 0x4330000000000000ULL, fraction_bits = 0x000FFFFFFFFFFFFFULL;
    uint64_t bits, exponent_bits;
    double mantissa, exponent;

    /* weight = mantissa * 2^exponent, with the mantissa between sqrt(1/2) and sqrt(2) */
    memcpy(&bits, &weight, sizeof bits);
    bits += one - root_of_half;
    exponent_bits = (bits >> 52) | two_to_52;
    bits = (bits & fraction_bits) + root_of_half;
    memcpy(&mantissa, &bits, sizeof bits);
    memcpy(&exponent, &exponent_bits, sizeof bits);
    exponent -= 0x1p52 + 1023;

    /* ln(mantissa) = 2 atanh(ratio), by its series */
    double ratio = (mantissa - 1) / (mantissa + 1);
    double square = ratio * ratio, fourth = square * square;
    double low = (2 + square * (2.0 / 3)) + fourth * (2.0 / 5 + square * (2.0 / 7));
    double high = (2.0 / 9 + square * (2.0 / 11)) + fourth * (2.0 / 13 + square * (2.0 / 15));
    double logarithm = exponent * 0.6931471805599453 + ratio * (low + (fourth * fourth) * high);

    /* The sign bit of a difference stands in for a comparison, which would not vectorise. */
    double term = weight * logarithm, margin = weight - 1e-6;
    uint64_t margin_bits;
    memcpy(&bits, &term, sizeof bits);
    memcpy(&margin_bits, &margin, sizeof bits);
    bits &= (margin_bits >> 63) - 1;
    memcpy(&term, &bits, sizeof bits);
    return term;
}

/* Replaces `count` weights by their terms, and overwrites up to ENTROPY_LANES places behind. */
static inline void entropy_terms_plain(double *weights, ptrdiff_t count) {
    size_t padded = ((size_t)count + ENTROPY_LANES - 1) / ENTROPY_LANES * ENTROPY_LANES;
    /* Stale numbers in the padding could be subnormal, and so slow. */
    for (int lane = 0; lane < ENTROPY_LANES; lane++) weights[count + lane] = 1;
    for (size_t place = 0; place < padded; place++) weights[place] = entropy_term(weights[place]);
}

static avx2_void entropy_terms_avx2(double *weights, ptrdiff_t count) {
    entropy_terms_plain(weights, count);
}

static avx512_void entropy_terms_avx512(double *weights, ptrdiff_t count) {
    entropy_terms_plain(weights, count);
}

typedef void (*EntropyTerms)(double *weights, ptrdiff_t count);

static inline EntropyTerms best_entropy_terms(void) {
    int level = simd_level();
    if (level == SIMD_AVX512) return entropy_terms_avx512;
    return level == SIMD_AVX2 ? entropy_terms_avx2 : entropy_terms_plain;
}

#endif
