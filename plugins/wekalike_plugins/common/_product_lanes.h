/* A matrix product in tiles whose sums stay in registers. See _products.pyx. */
#define add_tile AT_LEVEL(add_tile)
#define add_strip AT_LEVEL(add_strip)
#define add_matrix_product AT_LEVEL(add_matrix_product)

/* `rows` and `vectors` are constants once inlined. */
LANE_FUNCTION void add_tile(const Product *part, const Lanes *strip, ptrdiff_t first, int rows,
                            int vectors) {
    Lanes totals[TILE_ROWS][TILE_VECTORS], line[TILE_VECTORS] = {0};
    const double *left = part->left + first * part->left_stride;
    double *sums = part->sums + first * part->sums_stride;
    for (int row = 0; row < rows; row++) {
        memcpy(line, sums + row * part->sums_stride, part->width * sizeof(double));
        for (int vector = 0; vector < vectors; vector++) totals[row][vector] = line[vector];
    }
    for (ptrdiff_t term = 0; term < part->terms; term++) {
        for (int row = 0; row < rows; row++) {
            Lanes factor = splat(left[row * part->left_stride + term * part->left_step]);
            for (int vector = 0; vector < vectors; vector++) {
                totals[row][vector] += factor * strip[term * vectors + vector];
            }
        }
    }
    for (int row = 0; row < rows; row++) {
        for (int vector = 0; vector < vectors; vector++) line[vector] = totals[row][vector];
        memcpy(sums + row * part->sums_stride, line, part->width * sizeof(double));
    }
}

/* For a product that is at most `vectors` vectors wide. Its right side is copied to the cache. */
LANE_FUNCTION void add_strip(const Product *part, int vectors) {
    double space[(STRIP_TERMS * TILE_VECTORS + 1) * LANES];
    Lanes *strip = lanes_in(space, -((uintptr_t)space / sizeof(double)) % LANES);
    ptrdiff_t row = 0;
    for (ptrdiff_t term = 0; term < part->terms; term++) {
        strip[(term + 1) * vectors - 1] = splat(0);
        memcpy(strip + term * vectors, part->right + term * part->right_stride,
               part->width * sizeof(double));
    }
    for (; row + TILE_ROWS <= part->rows; row += TILE_ROWS) {
        add_tile(part, strip, row, TILE_ROWS, vectors);
    }
    for (; row < part->rows; row++) add_tile(part, strip, row, 1, vectors);
}

LANE_TARGET static void add_matrix_product(const Product *whole, int upper) {
    Product part = *whole;
    for (ptrdiff_t term = 0; term < whole->terms; term += STRIP_TERMS) {
        part.terms = smaller(STRIP_TERMS, whole->terms - term);
        part.left = whole->left + term * whole->left_step;
        for (ptrdiff_t column = 0; column < whole->width; column += part.width) {
            part.sums = whole->sums + column;
            part.right = whole->right + term * whole->right_stride + column;
            if (upper) part.rows = smaller(whole->rows, column + TILE_VECTORS * LANES);
            if (whole->width - column >= TILE_VECTORS * LANES) {
                part.width = TILE_VECTORS * LANES;
                add_strip(&part, TILE_VECTORS);
            } else {
                part.width = smaller(LANES, whole->width - column);
                add_strip(&part, 1);
            }
        }
    }
}
