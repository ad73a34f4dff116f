"""Count tables of each attribute against one target, and what they say about dependence."""

from libc.stdint cimport int32_t

from wekalike.native.tolerant cimport about_at_most, about_equal
from wekalike_plugins.common.entropy cimport branch_entropy, entropy, x_log_x

import numpy as np


cpdef enum Measure:
    INFORMATION_GAIN
    GAIN_RATIO
    SYMMETRICAL_UNCERTAINTY
    CHI_SQUARED


cdef struct Table:
    double* cells  # row by row; the last row and the last column count missing values
    Py_ssize_t rows, columns
    double* row_sums
    double* column_sums


def count_slots(
    const Py_ssize_t[::1] row_starts,
    const int32_t[::1] slots,
    const Py_ssize_t[::1] targets,
    const double[::1] weights,
    double[:, ::1] counts,
):
    cdef Py_ssize_t row, entry, target
    cdef double weight
    with nogil:
        for row in range(targets.shape[0]):
            target, weight = targets[row], weights[row]
            for entry in range(row_starts[row], row_starts[row + 1]):
                counts[slots[entry], target] += weight


def measure_tables(
    double[:, ::1] counts, const Py_ssize_t[::1] starts, Measure measure, bint spreads
):
    result = np.empty(starts.shape[0] - 1)
    cdef double[::1] merits = result
    cdef double[::1] row_sums = np.empty(counts.shape[0]), column_sums = np.empty(counts.shape[1])
    cdef Table table = Table(NULL, 0, counts.shape[1], &row_sums[0], &column_sums[0])
    cdef Py_ssize_t attribute
    with nogil:
        for attribute in range(merits.shape[0]):
            table.cells = &counts[starts[attribute], 0]
            table.rows = starts[attribute + 1] - starts[attribute]
            if measure == INFORMATION_GAIN:
                if spreads:
                    spread_by_known(&table)
                merits[attribute] = information_gain(&table)
            elif measure == CHI_SQUARED:
                if spreads:
                    spread_by_known(&table)
                merits[attribute] = chi_squared(&table)
            else:
                if spreads:
                    spread_by_all(&table)
                merits[attribute] = relative_gain(&table, measure == GAIN_RATIO)
    return result


cdef double add_up(Table* table, Py_ssize_t rows, Py_ssize_t columns) noexcept nogil:
    """Fill in the sums of the first rows and columns, and return their total."""
    cdef double cell, total = 0
    cdef Py_ssize_t row, column
    for column in range(columns):
        table.column_sums[column] = 0
    for row in range(rows):
        table.row_sums[row] = 0
        for column in range(columns):
            cell = table.cells[row * table.columns + column]
            table.row_sums[row] += cell
            table.column_sums[column] += cell
    for column in range(columns):
        total += table.column_sums[column]
    return total


cdef void clear_missing(Table* table) noexcept nogil:
    cdef Py_ssize_t row, column
    for row in range(table.rows):
        table.cells[(row + 1) * table.columns - 1] = 0
    for column in range(table.columns):
        table.cells[(table.rows - 1) * table.columns + column] = 0


cdef void spread_by_known(Table* table) noexcept nogil:
    cdef Py_ssize_t row, column, last_row = table.rows - 1, last_column = table.columns - 1
    cdef const double* missing_row = table.cells + last_row * table.columns
    cdef double known = add_up(table, last_row, last_column)
    cdef double* cells
    if known <= 0:
        return
    for row in range(last_row):
        cells = table.cells + row * table.columns
        for column in range(last_column):
            cells[column] += (
                table.row_sums[row] / known * missing_row[column]
                + table.column_sums[column] / known * cells[last_column]
                + cells[column] / known * missing_row[last_column]
            )
    clear_missing(table)


cdef void spread_by_all(Table* table) noexcept nogil:
    cdef Py_ssize_t row, column, last_row = table.rows - 1, last_column = table.columns - 1
    cdef double* missing_row = table.cells + last_row * table.columns
    cdef double total = add_up(table, table.rows, table.columns)
    cdef double no_value = table.row_sums[last_row], no_target = table.column_sums[last_column]
    cdef double neither = missing_row[last_column], original
    cdef double complete = total - (no_value + no_target - neither)
    cdef double* cells
    if no_value >= total or no_target >= total:
        return
    for row in range(last_row):
        cells = table.cells + row * table.columns
        for column in range(last_column):
            original = cells[column]
            cells[column] += table.row_sums[row] / (total - no_value) * missing_row[column]
            cells[column] += table.column_sums[column] / (total - no_target) * cells[last_column]
            if complete != 0:
                cells[column] += original / complete * neither
    clear_missing(table)
    if complete == 0:
        missing_row[last_column] = neither


cdef double information_gain(Table* table) noexcept nogil:
    add_up(table, table.rows, table.columns)
    cdef double after = branch_entropy(table.cells, table.rows, table.columns)
    return entropy(table.column_sums, table.columns) - after


cdef double chi_squared(Table* table) noexcept nogil:
    cdef double expected, excess, total = 0, result = 0
    cdef Py_ssize_t cell
    add_up(table, table.rows, table.columns)
    for cell in range(table.rows * table.columns):
        total += table.cells[cell]
    for cell in range(table.rows * table.columns if total > 0 else 0):
        expected = table.column_sums[cell % table.columns] * table.row_sums[cell // table.columns]
        expected /= total
        if not about_at_most(expected, 0):
            excess = table.cells[cell] - expected
            result += excess * excess / expected
    return result


cdef double relative_gain(Table* table, bint of_rows_alone) noexcept nogil:
    """The gain over the entropy of the rows, or over the mean of that and the columns'."""
    cdef double total = add_up(table, table.rows, table.columns)
    cdef double cell_terms = 0, row_terms = 0, column_terms = 0
    cdef Py_ssize_t row, column
    for column in range(table.columns):
        column_terms += x_log_x(table.column_sums[column])
    for row in range(table.rows):
        row_terms += x_log_x(table.row_sums[row])
        for column in range(table.columns):
            cell_terms += x_log_x(table.cells[row * table.columns + column])
    # These three are entropies times minus the total.
    cdef double of_columns = column_terms - x_log_x(total), of_rows = row_terms - x_log_x(total)
    cdef double gain = of_columns - (cell_terms - row_terms)
    if about_equal(of_rows, 0):
        return 0
    if of_rows_alone:
        return gain / of_rows
    return 0 if about_equal(of_columns, 0) else 2 * (gain / (of_columns + of_rows))
