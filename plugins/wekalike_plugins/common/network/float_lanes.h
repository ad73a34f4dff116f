/* A vector of floats, as wide as one of LANES doubles. Arrays are padded to whole vectors. */

#define Floats AT_LEVEL(Floats)
#define FloatBits AT_LEVEL(FloatBits)
#define either AT_LEVEL(either)
#define times_power_of_two AT_LEVEL(times_power_of_two)
#define square_root AT_LEVEL(square_root)
#define within AT_LEVEL(within)
#define bounded_exp AT_LEVEL(bounded_exp)

#define FLOAT_LANES ((int)(sizeof(Floats) / sizeof(float)))
#define FLOATS_AT(pointer) (*(Floats *)(pointer))
#define ROUNDER 0x1.8p+23f /* Adding this leaves the nearest integer in the low bits. */

#if LANES == 1
typedef float Floats;
typedef int FloatBits;

LANE_FUNCTION Floats either(FloatBits holds, Floats yes, Floats no) { return holds ? yes : no; }
LANE_FUNCTION Floats square_root(Floats value) { return sqrtf(value); }
LANE_FUNCTION Floats times_power_of_two(Floats value, Floats power) {
    return ldexpf(value, (int)(power - ROUNDER));
}

#else
typedef float Floats __attribute__((vector_size(8 * LANES), aligned(4), may_alias));
typedef int32_t FloatBits __attribute__((vector_size(8 * LANES)));

/* `holds` is the result of a comparison. */
LANE_FUNCTION Floats either(FloatBits holds, Floats yes, Floats no) {
    return (Floats)((holds & (FloatBits)yes) | (~holds & (FloatBits)no));
}

LANE_FUNCTION Floats square_root(Floats values) {
#if LANES == 8
    return _mm512_sqrt_ps(values);
#elif LANES == 4
    return _mm256_sqrt_ps(values);
#else
    for (int lane = 0; lane < FLOAT_LANES; lane++) values[lane] = sqrtf(values[lane]);
    return values;
#endif
}

/* `powers` have ROUNDER added to them. */
LANE_FUNCTION Floats times_power_of_two(Floats values, Floats powers) {
    typedef uint32_t Bits __attribute__((vector_size(8 * LANES)));
    return (Floats)((Bits)values + ((Bits)powers << 23));
}
#endif

/* The values held within +-bound. */
LANE_FUNCTION Floats within(Floats values, float bound) {
    const Floats high = (Floats){0} + bound, low = -high;
#if LANES == 8
    return _mm512_min_ps(_mm512_max_ps(values, low), high);
#elif LANES == 4
    return _mm256_min_ps(_mm256_max_ps(values, low), high);
#else
    values = either(values > low, values, low);
    return either(values < high, values, high);
#endif
}

/* exp to six digits, of arguments held within +-20: 2^n times a series in the remainder. */
LANE_FUNCTION Floats bounded_exp(Floats x) {
    const float ln_2 = 0.693147181f;
    x = within(x, 20);
    Floats powers = x * (1 / ln_2) + ROUNDER;
    Floats rest = x - (powers - ROUNDER) * ln_2;
    Floats square = rest * rest;
    Floats cubic = (1.0f + rest) + square * (0.5f + rest * (1.0f / 6));
    Floats tail = (1.0f / 24 + rest * (1.0f / 120)) + square * (1.0f / 720);
    return times_power_of_two(cubic + (square * square) * tail, powers);
}
