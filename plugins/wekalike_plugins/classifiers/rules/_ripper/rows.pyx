"""What rules do to rows. Rows are positions in the sample, and sums follow their order."""

from libc.stdint cimport uint32_t

from wekalike.java.random cimport Random
from wekalike.native.random cimport Generator, shuffle
from wekalike.native.tolerant cimport clearly_greater
from wekalike_plugins.classifiers.trees._c45.sample cimport Member, Sample, Workspace
from wekalike_plugins.classifiers.trees._ranks.columns cimport Column, rank_at

import numpy as np

from wekalike_plugins.classifiers.rules._ripper.lengths import Counts


cdef Range* _ranges(Workspace owner, rule) except NULL:
    cdef Range* ranges = <Range*>owner.allocate(len(rule), sizeof(Range))
    cdef Py_ssize_t index
    for index, bound in enumerate(rule):
        ranges[index] = Range(attribute=bound.attribute, low=bound.low, high=bound.high)
    return ranges


cdef inline Py_ssize_t _passed(
    Sample sample, const Range* ranges, Py_ssize_t length, Py_ssize_t position
) noexcept nogil:
    """How many conditions hold before the first that fails."""
    cdef Py_ssize_t index = 0
    while index < length and holds(sample, ranges[index], position):
        index += 1
    return index


def separate(Sample sample, rule, const Py_ssize_t[::1] rows, int positive):
    """The rule's counts on the rows, the rows that it covers, and those that it leaves."""
    cdef Workspace owner = Workspace()
    cdef const Range* ranges = _ranges(owner, rule)
    cdef Py_ssize_t length = len(rule), place, covered_count = 0, left_count = 0
    covered_rows, left_rows = np.empty((2, rows.shape[0]), dtype=np.intp)
    cdef Py_ssize_t[::1] covered = covered_rows, left = left_rows
    cdef double inside = 0, outside = 0, true_positive = 0, false_positive = 0, false_negative = 0
    cdef Member member
    with nogil:
        for place in range(rows.shape[0]):
            member = sample.members[rows[place]]
            if _passed(sample, ranges, length, rows[place]) == length:
                covered[covered_count] = rows[place]
                covered_count += 1
                inside += member.weight
                true_positive += member.weight * (member.label == positive)
                false_positive += member.weight * (member.label != positive)
            else:
                left[left_count] = rows[place]
                left_count += 1
                outside += member.weight
                false_negative += member.weight * (member.label == positive)
    counts = Counts(inside, outside, true_positive, false_positive, false_negative)
    return counts, covered_rows[:covered_count], left_rows[:left_count]


def pruned(Sample sample, rule, const Py_ssize_t[::1] rows, int positive, bint by_accuracy):
    """The start of the rule that is worth most on the rows; the shortest on ties."""
    cdef Workspace owner = Workspace()
    cdef const Range* ranges = _ranges(owner, rule)
    cdef Py_ssize_t* left = <Py_ssize_t*>owner.allocate(rows.shape[0], sizeof(Py_ssize_t))
    cdef Py_ssize_t length = len(rule), count = rows.shape[0], kept, place, index, best_length = 0
    cdef double total = 0, positives = 0, covered, true_negatives = 0, worth, best_worth
    cdef Member member
    with nogil:
        for place in range(count):
            left[place] = rows[place]
            member = sample.members[rows[place]]
            total += member.weight
            positives += member.weight * (member.label == positive)
        best_worth = (positives + 1) / (total + 2)
        for index in range(length):
            covered = positives = kept = 0
            for place in range(count):
                member = sample.members[left[place]]
                if holds(sample, ranges[index], left[place]):
                    left[kept] = left[place]
                    kept += 1
                    covered += member.weight
                    positives += member.weight * (member.label == positive)
                else:
                    true_negatives += member.weight * (member.label != positive)
            count = kept
            if by_accuracy:
                worth = (positives + true_negatives) / total
            else:
                worth = (positives + 1) / (covered + 2)
            if worth > best_worth:
                best_length, best_worth = index + 1, worth
    return rule[:best_length] if clearly_greater(total, 0) else rule


def dealt(
    Sample sample,
    const Py_ssize_t[::1] rows,
    const Py_ssize_t[::1] class_places,
    Py_ssize_t folds,
    Random random,
):
    """Shuffle each class's rows, chain the classes by their places, and deal them into folds."""
    cdef Py_ssize_t count = rows.shape[0], classes = class_places.shape[0]
    cdef Py_ssize_t[::1] chained = np.empty(count + 1, dtype=np.intp)
    cdef Py_ssize_t[::1] starts = np.zeros(classes + 1, dtype=np.intp)
    result = np.empty(count, dtype=np.intp)
    cdef Py_ssize_t[::1] target = result
    cdef Py_ssize_t place, turn, source
    cdef Generator generator = random.generator
    with nogil:
        for place in range(count):
            starts[class_places[sample.members[rows[place]].label]] += 1
        for turn in range(classes):
            starts[turn + 1] += starts[turn]
        for place in reversed(range(count)):  # Each class's end counts down to its start.
            turn = class_places[sample.members[rows[place]].label]
            starts[turn] -= 1
            chained[starts[turn]] = rows[place]
        for turn in range(classes):
            shuffle(&generator, &chained[starts[turn]], starts[turn + 1] - starts[turn])
        turn = source = 0
        for place in range(count):
            target[place] = chained[source]
            source += folds
            if source >= count:
                turn += 1
                source = turn
    random.generator = generator
    return result


def possible_conditions(Sample sample):
    """One for each label, and two for each distinct number."""
    cdef Py_ssize_t attribute, position, count = 0
    cdef const Column* column
    cdef char* seen
    cdef uint32_t rank
    for attribute in range(sample.width):
        column = &sample.columns[attribute]
        if column.is_nominal or attribute == sample.class_index:
            count += column.size
            continue
        marks = bytearray(column.size + 1)
        seen = marks
        seen[column.size] = True
        for position in range(sample.row_count):
            rank = rank_at(column, sample.table_rows[position])
            count += 2 * (not seen[rank])
            seen[rank] = True
    return count
