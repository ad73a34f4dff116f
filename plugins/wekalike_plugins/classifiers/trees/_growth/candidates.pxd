"""The candidate splits of a node, when all weights are whole.

A branch scores the sum of w·ln w over its classes less that of its weight, in fixed point so that
nothing drifts, and a split scores the sum of its branches. The candidates are the splits within
rounding distance of the best score, across all attributes evaluated so far.
"""

from libc.math cimport M_LN2
from libc.stdint cimport int64_t, uint32_t

from wekalike.native.memory cimport reserve
from wekalike_plugins.classifiers.trees._growth.packed_rows cimport NodeRows
from wekalike_plugins.classifiers.trees._growth.splitter cimport Feature

cdef enum:
    UNIT = 1 << 30  # of the scores


cdef struct Candidate:
    Feature feature  # the attribute that it tests
    uint32_t low_rank  # the ranks on either side of the cut, if the attribute is numeric
    uint32_t high_rank
    int64_t score  # minus the weight times the entropy that the split leaves


cdef struct Candidates:
    NodeRows node  # the node being split
    const int64_t* terms  # w·ln w, for each whole w
    Py_ssize_t most_branches  # of any split that is scored this way
    int64_t least_score  # that of a gain of 1e-6
    int64_t best_score  # so far; at least `least_score`
    int64_t tolerance  # two scores this close may be in either order by WEKA's formula
    Candidate* splits  # each attribute's in the order of their ranks
    Py_ssize_t count, capacity  # of `splits`


cdef inline void reset_candidates(Candidates* candidates) noexcept nogil:
    """Start anew, once `node` is set."""
    cdef const NodeRows* node = &candidates.node
    cdef int64_t whole = candidates.terms[node.weight], uncut = -whole
    cdef Py_ssize_t term_count = candidates.most_branches * (node.classes + 1), code
    for code in range(node.classes):
        uncut += candidates.terms[node.totals[code]]
    # Half a unit per term, and what WEKA's sum of the terms can be off by, for two splits.
    candidates.tolerance = (2 * term_count + 4) * (1 + (whole >> 49))
    candidates.least_score = uncut + <int64_t>(1e-6 * <double>UNIT * M_LN2 * node.weight)
    candidates.best_score = candidates.least_score
    candidates.count = 0


cdef inline bint surely_gains(const Candidates* candidates) noexcept nogil:
    """Whether a split is known to gain over 1e-6. If not, a candidate still may."""
    return candidates.best_score > candidates.least_score + candidates.tolerance


cdef inline bint record_score(Candidates* candidates, int64_t score) noexcept nogil:
    """Take note of a split's score, and return whether it is near the best."""
    if score > candidates.best_score + candidates.tolerance:
        candidates.count = 0
    candidates.best_score = max(candidates.best_score, score)
    return score >= candidates.best_score - candidates.tolerance


cdef inline int64_t least_bound(const Candidates* candidates) noexcept nogil:
    """Cuts with a lower bound than this, which is rounded too, cannot be candidates."""
    return candidates.best_score - 2 * candidates.tolerance


cdef inline int add_candidate(Candidates* candidates, Candidate candidate) except -1 nogil:
    reserve(&candidates.splits, &candidates.capacity, candidates.count + 1, sizeof(Candidate))
    candidates.splits[candidates.count] = candidate
    candidates.count += 1
    return 0


cdef inline int add_cuts(
    Candidates* candidates,
    Feature feature,
    const uint32_t* ranks,
    const int64_t* scores,
    Py_ssize_t count,
) except -1 nogil:
    """Add those near the best. Cut n lies between `ranks[n - 1]` and `ranks[n]`."""
    cdef int64_t least = candidates.best_score - candidates.tolerance
    cdef Py_ssize_t cut
    for cut in range(count):
        if scores[cut] >= least:
            add_candidate(candidates, Candidate(feature, ranks[cut - 1], ranks[cut], scores[cut]))
    return 0


cdef inline void prune_candidates(Candidates* candidates) noexcept nogil:
    cdef Py_ssize_t kept = 0, number
    for number in range(candidates.count):
        candidates.splits[kept] = candidates.splits[number]
        kept += candidates.splits[number].score >= candidates.best_score - candidates.tolerance
    candidates.count = kept
