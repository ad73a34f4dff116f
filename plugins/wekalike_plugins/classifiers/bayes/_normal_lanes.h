/* The arithmetic of _normal.h, which compiles this for each vector level. */
#define horner AT_LEVEL(horner)
#define normal_cdf AT_LEVEL(normal_cdf)
#define normal_cdfs AT_LEVEL(normal_cdfs)

LANE_FUNCTION Lanes horner(const double *coefficients, size_t count, Lanes x) {
    Lanes sum = splat(coefficients[0]);
    for (size_t place = 1; place < count; place++) sum = sum * x + coefficients[place];
    return sum;
}

#define POLYNOMIAL(coefficients, x) horner(coefficients, sizeof coefficients / sizeof(double), x)

LANE_FUNCTION Lanes normal_cdf(Lanes z) {
    Lanes x = z * NORMAL_SQRT_HALF, size = choose(x < 0.0, -x, x), square = x * x;
    /* The quotient of these is erf(size) below 1, and erfc(size) from there on. */
    Lanes above = size * POLYNOMIAL(ERF_NUMERATOR, square);
    Lanes below = POLYNOMIAL(ERF_DENOMINATOR, square);
    if (in_any_lane(size >= 1.0)) {
        Lanes decay = lanes_exp(-square);
        Lanes numerator = POLYNOMIAL(NEAR_TAIL_NUMERATOR, size);
        Lanes denominator = POLYNOMIAL(NEAR_TAIL_DENOMINATOR, size);
        if (in_any_lane(size >= 8.0)) {
            numerator = choose(size < 8.0, numerator, POLYNOMIAL(FAR_TAIL_NUMERATOR, size));
            denominator = choose(size < 8.0, denominator, POLYNOMIAL(FAR_TAIL_DENOMINATOR, size));
            for (int lane = 0; lane < LANES; lane++) {
                double power = LANE_OF(square, lane);
                if (power > NORMAL_LARGEST_LOG) {
                    LANE_OF(numerator, lane) = LANE_OF(decay, lane) = 0;
                    LANE_OF(denominator, lane) = 1;
                } else if (power > 600) {
                    LANE_OF(decay, lane) = java_exp(-power);
                }
            }
        }
        above = choose(size < 1.0, above, decay * numerator);
        below = choose(size < 1.0, below, denominator);
    }
    Lanes quotient = above / below;
    Lanes central = 0.5 + 0.5 * choose(x < 0.0, -quotient, quotient);
    Lanes tail = 0.5 * choose(size < 1.0, 1.0 - quotient, quotient);
    return choose(size < NORMAL_SQRT_HALF, central, choose(x > 0.0, 1.0 - tail, tail));
}

LANE_TARGET static void normal_cdfs(double *values, ptrdiff_t count, double deviation) {
    for (ptrdiff_t place = 0; place < count; place += LANES) {
        *lanes_in(values, place) = normal_cdf(*lanes_in(values, place) / deviation);
    }
}
