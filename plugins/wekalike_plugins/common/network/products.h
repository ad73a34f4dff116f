/* Products of matrices. Each sum is added up in order, within one lane. */

#define add_row AT_LEVEL(add_row)
#define multiply_tile AT_LEVEL(multiply_tile)
#define multiply_rows AT_LEVEL(multiply_rows)
#define multiply AT_LEVEL(multiply)

LANE_FUNCTION void add_row(float *sums, const float *values, ptrdiff_t count) {
    for (ptrdiff_t at = 0; at < count; at += FLOAT_LANES) {
        FLOATS_AT(sums + at) += FLOATS_AT(values + at);
    }
}

/* A tile of `multiply`. Its height and width are constants, so that its sums stay in registers. */
LANE_FUNCTION void multiply_tile(float *result, Matrix left, const float *right, const float *start,
                                 ptrdiff_t stride, int height, int vectors) {
    Floats sums[4][2];
    for (int row = 0; row < height; row++) {
        for (int vector = 0; vector < vectors; vector++) {
            sums[row][vector] = start ? FLOATS_AT(start + vector * FLOAT_LANES) : (Floats){0};
        }
    }
    for (ptrdiff_t term = 0; term < left.columns; term++) {
        const float *terms = right + term * stride;
        for (int row = 0; row < height; row++) {
            float factor = left.cells[row * left.row_step + term * left.column_step];
            for (int vector = 0; vector < vectors; vector++) {
                sums[row][vector] += factor * FLOATS_AT(terms + vector * FLOAT_LANES);
            }
        }
    }
    for (int row = 0; row < height; row++) {
        for (int vector = 0; vector < vectors; vector++) {
            FLOATS_AT(result + row * stride + vector * FLOAT_LANES) = sums[row][vector];
        }
    }
}

LANE_FUNCTION void multiply_rows(float *result, Matrix left, const float *right, const float *start,
                                 ptrdiff_t width, ptrdiff_t stride, int height) {
    for (ptrdiff_t at = 0; at < width; at += 2 * FLOAT_LANES) {
        const float *own_start = start ? start + at : NULL;
        if (width - at > FLOAT_LANES) {
            multiply_tile(result + at, left, right + at, own_start, stride, height, 2);
        } else {
            multiply_tile(result + at, left, right + at, own_start, stride, height, 1);
        }
    }
}

/* result = left * right, plus `start` (unless NULL) in each row. All but `left` are as wide as
 * the layer. */
LANE_FUNCTION void multiply(float *result, Matrix left, const float *right, const float *start,
                            const Layer *layer) {
    const ptrdiff_t width = layer->units, stride = layer->stride;
    for (; left.rows >= 4; left.rows -= 4) {
        multiply_rows(result, left, right, start, width, stride, 4);
        left.cells += 4 * left.row_step;
        result += 4 * stride;
    }
    for (; left.rows > 0; left.rows--) {
        multiply_rows(result, left, right, start, width, stride, 1);
        left.cells += left.row_step;
        result += stride;
    }
}
