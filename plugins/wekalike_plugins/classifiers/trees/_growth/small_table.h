/* A table of sums that the compiler can keep in registers. See tables.pxd. */
#ifndef WEKALIKE_SMALL_TABLE_H
#define WEKALIKE_SMALL_TABLE_H

#include <stddef.h>

enum { SMALL_TABLE_CELLS = 8 };

typedef struct {
    double cells[SMALL_TABLE_CELLS];
} SmallTable;

static inline void add_to_cell(SmallTable *table, size_t cell, double weight) {
    static const SmallTable units[SMALL_TABLE_CELLS] = {
        {{[0] = 1}}, {{[1] = 1}}, {{[2] = 1}}, {{[3] = 1}},
        {{[4] = 1}}, {{[5] = 1}}, {{[6] = 1}}, {{[7] = 1}},
    };
    for (int place = 0; place < SMALL_TABLE_CELLS; place++) {
        table->cells[place] += weight * units[cell].cells[place];
    }
}

#endif
