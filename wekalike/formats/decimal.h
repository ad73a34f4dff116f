/* The correctly rounded double of mantissa * 10^exponent, for the cases that need no big numbers. */
#ifndef WEKALIKE_DECIMAL_H
#define WEKALIKE_DECIMAL_H

#include <stdint.h>
#include <string.h>

#define LARGEST_EXACT_POWER 22

static const double POWERS_OF_TEN[LARGEST_EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

#ifdef __SIZEOF_INT128__
/* mantissa / 10^places for a mantissa too long for a double, as in the 17 digits that Python
   writes. The quotient by 5^places has 63 or 64 bits, so with the remainder folded into its last
   bit it rounds as the exact quotient does. The rest is a power of two. */
static inline double divide_long_mantissa(uint64_t mantissa, int places) {
    uint64_t divisor = (uint64_t)(POWERS_OF_TEN[places] / (double)(1 << places));
    int shift = 63 + __builtin_clzll(mantissa) - __builtin_clzll(divisor);
    unsigned __int128 dividend = (unsigned __int128)mantissa << shift;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    uint64_t inexact = (unsigned __int128)quotient * divisor != dividend;
    uint64_t scale_bits = (uint64_t)(1023 - shift - places) << 52;
    double scale;
    memcpy(&scale, &scale_bits, sizeof scale);
    return (double)(quotient | inexact) * scale;
}
#endif

/* Returns 0, and leaves `result` alone, if the case is not an easy one. */
static inline int scale_decimal(uint64_t mantissa, int64_t exponent, double *result) {
    if (exponent < -LARGEST_EXACT_POWER || exponent > LARGEST_EXACT_POWER)
        return 0;
    if (mantissa <= (uint64_t)1 << 53) {
        /* Both operands are exact, so the one rounding is the right one (Clinger, 1990). */
        double exact = (double)(int64_t)mantissa;
        *result = exponent <= 0 ? exact / POWERS_OF_TEN[-exponent] : exact * POWERS_OF_TEN[exponent];
        return 1;
    }
#ifdef __SIZEOF_INT128__
    if (exponent <= 0) {
        *result = divide_long_mantissa(mantissa, (int)-exponent);
        return 1;
    }
#endif
    return 0;
}

#endif
