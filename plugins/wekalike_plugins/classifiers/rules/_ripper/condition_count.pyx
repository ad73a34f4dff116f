"""How many conditions a rule could have, which sets the cost of naming one."""

from cpython.exc cimport PyErr_CheckSignals

from wekalike_plugins.common.c45.training_set cimport TrainingSet
from wekalike_plugins.common.ranks.columns cimport Column

import numpy as np

from wekalike_plugins.common.c45.training_set import zero_signs


def possible_conditions(TrainingSet training):
    """One for each label, and two for each distinct number. Here 0 and -0 are distinct."""
    cdef const Py_ssize_t[::1] copies = np.bincount(training.data.rows, None, training.table_size)
    cdef Py_ssize_t attribute, count = 0
    cdef const Column* column
    for attribute in range(training.width):
        PyErr_CheckSignals()
        column = &training.columns[attribute]
        if column.is_nominal or attribute == training.class_index:
            count += column.size
            continue
        if column.is_sparse:
            present = _listed_ranks_present(column, copies, training.row_count)
        else:
            present = training.ranks_present(attribute)
        count += 2 * present.count(True, 0, column.size)
        if training.may_have_negative_zero(attribute):
            signs = zero_signs(training.data.column(attribute))
            count += 2 if signs.any() and not signs.all() else 0
    return count


cdef bytearray _listed_ranks_present(
    const Column* column, const Py_ssize_t[::1] copies, Py_ssize_t row_count
):
    """Spares a search for each row. `copies` says how often each row of the table is used."""
    cdef bytearray present = bytearray(column.size + 1)
    cdef Py_ssize_t index, listed = 0
    for index in range(column.listed_count):
        listed += copies[column.listed_rows[index]]
        if copies[column.listed_rows[index]]:
            present[column.wide[index]] = True
    if listed < row_count:
        present[column.wide[column.listed_count]] = True
    return present
