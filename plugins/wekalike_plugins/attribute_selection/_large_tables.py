"""Symmetrical uncertainty between attributes with too many labels for a full count table."""

import numpy as np

from wekalike.plugin import Floats, Ints
from wekalike.plugin.java import EPSILON, log, total


def uncertainty(
    rows: Ints, columns: Ints, shape: tuple[int, int], weights: Floats, spread_missing: bool
) -> float:
    """As `measure_tables`, from the cells that occur. The last row and column are "missing"."""
    pairs, places = np.unique(rows * shape[1] + columns, return_inverse=True)
    cells = np.bincount(places, weights).astype(np.float64)
    rows, columns = np.divmod(pairs, shape[1])
    row_sums, column_sums = _sums(rows, cells, shape[0]), _sums(columns, cells, shape[1])
    weight, cell_terms = total(cells), total(_x_log_x(cells))
    if spread_missing and 0 < max(row_sums[-1], column_sums[-1]) < weight:
        cell_terms, row_sums, column_sums = _spread(rows, columns, cells, row_sums, column_sums)
        weight = total(column_sums)
    whole, row_terms = total(_x_log_x(np.array([weight]))), total(_x_log_x(row_sums))
    of_rows, of_columns = row_terms - whole, total(_x_log_x(column_sums)) - whole
    if min(abs(of_rows), abs(of_columns)) < EPSILON:
        return 0.0
    return 2 * (of_columns - (cell_terms - row_terms)) / (of_columns + of_rows)


def _spread(
    rows: Ints, columns: Ints, cells: Floats, row_sums: Floats, column_sums: Floats
) -> tuple[float, Floats, Floats]:
    """The sum of x ln x over the cells, and the margins, once the missing are shared out."""
    no_row, no_column = rows == len(row_sums) - 1, columns == len(column_sums) - 1
    row_gaps = _sums(rows, cells * no_column, len(row_sums))[:-1]
    column_gaps = _sums(columns, cells * no_row, len(column_sums))[:-1]
    row_shares, column_shares = (sums[:-1] / total(sums[:-1]) for sums in (row_sums, column_sums))
    neither, known = total(cells[no_row & no_column]), ~(no_row | no_column)
    rows, columns, cells = rows[known], columns[known], cells[known]
    if (complete := total(cells)) > 0:
        cells, neither = cells * (1 + neither / complete), 0.0
    # Every cell gets a part of the gaps, but labels with equal counts get equal parts.
    row_kinds, row_repeats = np.unique([row_shares, row_gaps], axis=1, return_counts=True)
    (shares, gaps), repeats = np.unique([column_shares, column_gaps], axis=1, return_counts=True)
    of_kinds = [
        total(repeats * _x_log_x(share * gaps + gap * shares)) for share, gap in row_kinds.T
    ]
    parts = row_shares[rows] * column_gaps[columns] + row_gaps[rows] * column_shares[columns]
    terms = total(row_repeats * np.array(of_kinds)) + total(
        _x_log_x(cells + parts) - _x_log_x(parts)
    )
    row_sums = _sums(rows, cells, len(row_gaps)) + row_shares * total(column_gaps) + row_gaps
    column_sums = _sums(columns, cells, len(column_gaps)) + column_shares * total(row_gaps)
    return (
        terms + total(_x_log_x(np.array([neither]))),
        np.append(row_sums, neither),
        np.append(column_sums + column_gaps, neither),
    )


def _sums(places: Ints, weights: Floats, size: int) -> Floats:
    return np.bincount(places, weights, size).astype(np.float64)


def _x_log_x(weights: Floats) -> Floats:
    return weights * log(np.where(weights > 0, weights, 1))
