"""The few splits of a node that may be the best, when all weights are whole.

A branch scores the sum of w·ln w over its classes less that of its weight, in fixed point so that
nothing drifts, and a split scores the sum of its branches. *Finalists* are the splits within
rounding distance of the best, across all attributes rated.
"""

from libc.math cimport M_LN2
from libc.stdint cimport int64_t, uint32_t

from wekalike.native.memory cimport reserve
from wekalike_plugins.classifiers.trees._growth.loads cimport Counted
from wekalike_plugins.classifiers.trees._growth.splitter cimport Candidate

cdef enum:
    UNIT = 1 << 30  # of the scores


cdef struct Finalist:
    Candidate candidate
    uint32_t low_rank  # on either side of the cut, if the attribute is numeric
    uint32_t high_rank
    int64_t score


cdef struct Contest:
    Counted node
    const int64_t* terms  # w·ln w, for each whole w
    Py_ssize_t most_branches
    int64_t least_score  # that of a gain of 1e-6
    int64_t best_score
    int64_t tolerance
    Finalist* finalists  # each attribute's in rising order
    Py_ssize_t count, capacity


cdef inline void open_contest(Contest* contest) noexcept nogil:
    """Start anew, once `node` is set."""
    cdef const Counted* node = &contest.node
    cdef int64_t whole = contest.terms[node.weight], uncut = -whole
    cdef Py_ssize_t term_count = contest.most_branches * (node.classes + 1), code
    for code in range(node.classes):
        uncut += contest.terms[node.totals[code]]
    # Half a unit per term, and what WEKA's sum of the terms can be off by, for two splits.
    contest.tolerance = (2 * term_count + 4) * (1 + (whole >> 49))
    contest.least_score = uncut + <int64_t>(1e-6 * <double>UNIT * M_LN2 * node.weight)
    contest.best_score = contest.least_score
    contest.count = 0


cdef inline bint surely_gains(const Contest* contest) noexcept nogil:
    """Whether a split is known to gain over 1e-6. If not, a finalist still may."""
    return contest.best_score > contest.least_score + contest.tolerance


cdef inline bint contends(Contest* contest, int64_t score) noexcept nogil:
    """Take note of a split's score, and return whether it is near the best."""
    if score > contest.best_score + contest.tolerance:
        contest.count = 0
    contest.best_score = max(contest.best_score, score)
    return score >= contest.best_score - contest.tolerance


cdef inline int64_t least_bound(const Contest* contest) noexcept nogil:
    """Cuts with a lower bound than this, which is rounded too, cannot be finalists."""
    return contest.best_score - 2 * contest.tolerance


cdef inline int admit(Contest* contest, Finalist finalist) except -1 nogil:
    reserve(&contest.finalists, &contest.capacity, contest.count + 1, sizeof(Finalist))
    contest.finalists[contest.count] = finalist
    contest.count += 1
    return 0


cdef inline int admit_cuts(
    Contest* contest,
    Candidate candidate,
    const uint32_t* ranks,
    const int64_t* scores,
    Py_ssize_t count,
) except -1 nogil:
    """Admit those near the best. Cut n lies between `ranks[n - 1]` and `ranks[n]`."""
    cdef int64_t least = contest.best_score - contest.tolerance
    cdef Py_ssize_t cut
    for cut in range(count):
        if scores[cut] >= least:
            admit(contest, Finalist(candidate, ranks[cut - 1], ranks[cut], scores[cut]))
    return 0


cdef inline void drop_the_overtaken(Contest* contest) noexcept nogil:
    cdef Py_ssize_t kept = 0, number
    for number in range(contest.count):
        contest.finalists[kept] = contest.finalists[number]
        kept += contest.finalists[number].score >= contest.best_score - contest.tolerance
    contest.count = kept
