/* A vector of LANES doubles, and what + - * / cannot do with one. each_level.h includes this.
 *
 * Lanes never mix, so each gets the bits that scalar code would.
 */
#ifndef LANE_TYPES_DEFINED /* By an earlier use of each_level.h. */

#include "exp.h"

#define Lanes AT_LEVEL(Lanes)
#define LaneBits AT_LEVEL(LaneBits)
#define splat AT_LEVEL(splat)
#define choose AT_LEVEL(choose)
#define in_any_lane AT_LEVEL(in_any_lane)
#define lanes_in AT_LEVEL(lanes_in)
#define look_up AT_LEVEL(look_up)
#define lanes_exp AT_LEVEL(lanes_exp)

#undef LANE_OF
#if LANES == 1
#define LANE_OF(vector, lane) (vector)
typedef double Lanes;
typedef int LaneBits;

LANE_FUNCTION Lanes splat(double value) { return value; }
LANE_FUNCTION Lanes choose(LaneBits holds, Lanes yes, Lanes no) { return holds ? yes : no; }
LANE_FUNCTION int in_any_lane(LaneBits holds) { return holds; }
LANE_FUNCTION Lanes lanes_exp(Lanes x) { return java_exp_bounded(x); }

#else
#define LANE_OF(vector, lane) (vector)[lane]
/* Any array of doubles may be read as these, though aligned ones are faster. */
typedef double Lanes __attribute__((vector_size(8 * LANES), aligned(8), may_alias));
typedef __typeof__((Lanes){0} < (Lanes){0}) LaneBits;

LANE_FUNCTION Lanes splat(double value) { return value - (Lanes){0}; }

/* `holds` is the result of a comparison. */
LANE_FUNCTION Lanes choose(LaneBits holds, Lanes yes, Lanes no) {
#if LANES == 8
    return _mm512_mask_blend_pd(_mm512_movepi64_mask((__m512i)holds), no, yes);
#else
    return (Lanes)((holds & (LaneBits)yes) | (~holds & (LaneBits)no));
#endif
}

LANE_FUNCTION int in_any_lane(LaneBits holds) {
#if LANES == 8
    return _mm512_movepi64_mask((__m512i)holds);
#elif LANES == 4
    return _mm256_movemask_pd((__m256d)holds);
#else
    return holds[0] || holds[1];
#endif
}

/* The entries of a table of 64 that the six low bits of each lane point to. */
LANE_FUNCTION Lanes look_up(const double *table, LaneBits entries) {
#if LANES == 8
    /* A permute reads 16 entries; four of them are still far quicker than a gather. */
    const Lanes *eighths = (const Lanes *)table;
    __m512i index = (__m512i)entries;
    __m512d quarters[4];
    for (int part = 0; part < 4; part++) {
        quarters[part] = _mm512_permutex2var_pd(eighths[2 * part], index, eighths[2 * part + 1]);
    }
    __mmask8 odd_quarter = _mm512_test_epi64_mask(index, _mm512_set1_epi64(16));
    __mmask8 upper_half = _mm512_test_epi64_mask(index, _mm512_set1_epi64(32));
    return _mm512_mask_blend_pd(upper_half,
                                _mm512_mask_blend_pd(odd_quarter, quarters[0], quarters[1]),
                                _mm512_mask_blend_pd(odd_quarter, quarters[2], quarters[3]));
#else
    Lanes found = {0};
    for (int lane = 0; lane < LANES; lane++) found[lane] = table[entries[lane] & 63];
    return found;
#endif
}

/* java_exp_bounded in every lane. A lane beyond 600 in size gets a meaningless number. */
LANE_FUNCTION Lanes lanes_exp(Lanes x) {
    typedef uint64_t Bits __attribute__((vector_size(8 * LANES)));
    Lanes shifted = x * EXP_STEPS_PER_UNIT + EXP_ROUNDER;
    Lanes steps = shifted - EXP_ROUNDER;
    Lanes power = look_up(EXP_POWERS, (LaneBits)shifted);
    Lanes remainder = look_up(EXP_REMAINDERS, (LaneBits)shifted);
    Lanes scale = (Lanes)((Bits)power + (((Bits)shifted >> 6) << 52));

    Lanes rest = (x - steps * EXP_STEP_HIGH) - steps * EXP_STEP_LOW;
    Lanes square = rest * rest;
    Lanes cube = rest * square;
    Lanes series = (rest + remainder) + (cube * square) * (EXP_C5 + EXP_C6 * rest);
    series = (series + cube * (EXP_C3 + EXP_C4 * rest)) + square * EXP_C2;
    return series * scale + scale;
}
#endif

LANE_FUNCTION Lanes *lanes_in(double *array, ptrdiff_t place) { return (Lanes *)(array + place); }

#endif
