/* Written with explicit vectors, since compilers keep such sums in memory. See rows.pxd. */
#define add_block AT_LEVEL(add_block)
#define add_products AT_LEVEL(add_products)
#define exponentiate AT_LEVEL(exponentiate)

/* For `vectors` vectors of rows, at most 8, which is a constant once inlined. */
LANE_FUNCTION void add_block(const double *cells, ptrdiff_t stride, const int32_t *columns,
                             const double *weights, ptrdiff_t terms, double start, double *sums,
                             int vectors) {
    Lanes totals[8];
    for (int part = 0; part < vectors; part++) totals[part] = splat(start);
    for (ptrdiff_t term = 0; term < terms; term++) {
        const Lanes *column = (const Lanes *)(cells + (columns ? columns[term] : term) * stride);
        Lanes weight = splat(weights[term]);
        for (int part = 0; part < vectors; part++) totals[part] += weight * column[part];
    }
    for (int part = 0; part < vectors; part++) ((Lanes *)sums)[part] = totals[part];
}

LANE_TARGET static void add_products(const double *cells, ptrdiff_t stride, const int32_t *columns,
                                     const double *weights, ptrdiff_t terms, double start,
                                     double *sums, ptrdiff_t rows) {
    const int vectors = LANES == 8 ? 4 : 8;
    ptrdiff_t row = 0;
    for (; row + vectors * LANES <= rows; row += vectors * LANES) {
        add_block(cells + row, stride, columns, weights, terms, start, sums + row, vectors);
    }
    for (; row < rows; row += LANES) {
        add_block(cells + row, stride, columns, weights, terms, start, sums + row, 1);
    }
}

LANE_TARGET static void exponentiate(double *values, ptrdiff_t count, double factor) {
    ptrdiff_t place = 0;
    for (; place + LANES <= count; place += LANES) {
        Lanes x = *lanes_in(values, place) * factor;
        *lanes_in(values, place) = lanes_exp(x);
        if (in_any_lane((x * x <= 600.0 * 600.0) == 0)) {
            for (int lane = 0; lane < LANES; lane++) {
                values[place + lane] = java_exp(LANE_OF(x, lane));
            }
        }
    }
    for (; place < count; place++) values[place] = java_exp(values[place] * factor);
}
