/* One row in each lane, so that every sum runs in the order of the attributes. */
#define larger AT_LEVEL(larger)
#define difference AT_LEVEL(difference)
#define added AT_LEVEL(added)
#define pair_sum AT_LEVEL(pair_sum)
#define sum_up AT_LEVEL(sum_up)
#define nearest_in_tile AT_LEVEL(nearest_in_tile)

LANE_FUNCTION Lanes larger(Lanes one, Lanes other) { return choose(one > other, one, other); }

/* A missing number is as far away as the range allows, and a missing label equals none. */
LANE_FUNCTION Lanes difference(const Metric *metric, ptrdiff_t column, Lanes cells, double own) {
    if (metric->kinds[column] == LABELS) return choose(cells == splat(own), splat(0), splat(1));
    double low = metric->lows[column], high = metric->highs[column];
    if (isnan(own)) {
        return choose(cells == cells, larger(cells - low, high - cells), splat(high - low));
    }
    return choose(cells == cells, cells - own, larger(splat(own - low), splat(high - own)));
}

LANE_FUNCTION Lanes added(Lanes sum, Lanes gap, int squares) {
    if (squares) return sum + gap * gap;
    return sum + larger(gap, -gap);
}

LANE_FUNCTION double pair_sum(const Metric *metric, const double *one, const double *other) {
    Lanes sum = splat(0);
    for (ptrdiff_t column = 0; column < metric->width; column++) {
        Lanes gap = splat(one[column] - other[column]);
        if (metric->kinds[column] != NUMBERS) {
            gap = difference(metric, column, splat(one[column]), other[column]);
        }
        sum = added(sum, gap, metric->squares);
    }
    return LANE_OF(sum, 0);
}

LANE_FUNCTION void sum_up(const Metric *metric, const double *cells, const double *point,
                          int squares, Lanes *sums) {
    for (int part = 0; part < VECTORS; part++) sums[part] = splat(0);
    for (ptrdiff_t column = 0; column < metric->width; column++) {
        const Lanes *rows = (const Lanes *)(cells + column * TILE_ROWS);
        double own = point[column];
        if (metric->kinds[column] == NUMBERS && !isnan(own)) {
            for (int part = 0; part < VECTORS; part++) {
                sums[part] = added(sums[part], rows[part] - own, squares);
            }
        } else {
            for (int part = 0; part < VECTORS; part++) {
                Lanes gap = difference(metric, column, rows[part], own);
                sums[part] = added(sums[part], gap, squares);
            }
        }
    }
}

/* For each row of a tile, the first of the nearest points and the least sum. With a divisor,
 * points tie if the roots of their sums over it do. */
LANE_FUNCTION void nearest_in_tile(const Metric *metric, const double *tile, const double *points,
                                   ptrdiff_t count, double divisor, double *nearest,
                                   double *least) {
    for (int first = 0; first < TILE_ROWS; first += VECTORS * LANES) {
        Lanes *best = lanes_in(least, first), *chosen = lanes_in(nearest, first);
        for (int part = 0; part < VECTORS; part++) {
            best[part] = splat(INFINITY), chosen[part] = splat(0);
        }
        for (ptrdiff_t point = 0; point < count; point++) {
            Lanes sums[VECTORS];
            if (metric->squares) {
                sum_up(metric, tile + first, points + point * metric->width, 1, sums);
            } else {
                sum_up(metric, tile + first, points + point * metric->width, 0, sums);
            }
            for (int part = 0; part < VECTORS; part++) {
                Lanes sum = sums[part], before = best[part], old = chosen[part];
                LaneBits is_nearer = sum < before;
                best[part] = choose(is_nearer, sum, before);
                chosen[part] = choose(is_nearer, splat(point), old);
                if (divisor == 0 || !in_any_lane(is_nearer & (sum > before * (1 - 1e-14)))) continue;
                for (int lane = 0; lane < LANES; lane++) {
                    double root = sqrt(LANE_OF(sum, lane) / divisor);
                    if (root == sqrt(LANE_OF(before, lane) / divisor)) {
                        LANE_OF(chosen[part], lane) = LANE_OF(old, lane);
                    }
                }
            }
        }
    }
}
