"""The best cut of a numeric attribute, with rows moved from right to left in the given order.

A cut is named by the place of the first row on its right, so 0 means that there is none. Branch 0
is the left side and starts empty, branch 1 starts with all known rows, and a third never changes.
"""

cimport cython
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, M_LN2
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy, memset

from wekalike.native.memory cimport Workspace
from wekalike_plugins.classifiers.trees._growth.moments cimport (
    add_moments,
    branch_sum_of_squares,
    subtract_moments,
    sum_of,
    sum_of_squares,
)
from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.common.c45.entropy cimport ENTROPY_LANES, best_entropy_terms
from wekalike_plugins.common.entropy cimport branch_entropy, class_entropy

cdef double SCREEN_ERROR = 1e-8  # per unit of weight; far above what the screen's sums are off by
cdef double WEIGHTLESS = 2e-6  # WEKA's entropies are 0 below half of this, whatever the cut
cdef double NODE_UNITS = 2.0 ** 61  # A node's weight, in the screen's units.

cdef enum:
    CHUNK = 128  # rows whose sums of squares are scored together


cdef inline bint _is_cut(const OrderedRows* ordered, Py_ssize_t place) noexcept nogil:
    return ordered.ranks[place] != ordered.ranks[place - 1]


@cython.final
cdef class EntropySearch(Workspace):
    """Screens the cuts with a running entropy, then scores the best few as WEKA does.

    The screen first lists every weight whose x·ln x it needs, so that one vector loop takes them.
    """

    def __init__(self, Sample sample):
        cdef Py_ssize_t classes = sample.class_count, rows = sample.capacity
        self.class_count = classes
        self.codes = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.labels = <int32_t*>self.allocate(classes, sizeof(int32_t))
        self.running = <double*>self.allocate(3 * classes, sizeof(double))
        self.cuts = <int32_t*>self.allocate(rows, sizeof(int32_t))
        self.scores = <double*>self.allocate(rows, sizeof(double))
        self.units = <int64_t*>self.allocate(classes, sizeof(int64_t))
        self.update_codes = <int32_t*>self.allocate(rows, sizeof(int32_t))
        self.update_counts = <int32_t*>self.allocate(rows, sizeof(int32_t))
        self.terms = <double*>self.allocate(4 * rows + classes + ENTROPY_LANES, sizeof(double))
        self.take_terms = best_entropy_terms()

    cdef void enter(self, const Row* rows, Py_ssize_t count) noexcept nogil:
        """Weigh a node, and give the tables a column for each class that it has, in order."""
        cdef Py_ssize_t place, label
        cdef double weight = 0
        memset(self.codes, 0, self.class_count * sizeof(int32_t))
        for place in range(count):
            self.codes[<Py_ssize_t>rows[place].target] = 1
            weight += rows[place].weight
        self.weight, self.scale = weight, NODE_UNITS / max(weight, WEIGHTLESS)
        self.classes = 0
        for label in range(self.class_count):
            if self.codes[label]:
                self.codes[label] = <int32_t>self.classes
                self.labels[self.classes] = <int32_t>label
                self.classes += 1

    cdef double screen(self, const OrderedRows* ordered) noexcept nogil:
        """Return a bound on the best cut's gain times the known weight; -1 if there is no cut."""
        cdef Py_ssize_t classes = self.classes, cuts = 0, updates, place, code
        cdef int32_t* places = self.cuts
        for place in range(1, ordered.known):
            places[cuts] = <int32_t>place
            cuts += _is_cut(ordered, place)
        self.cut_count = cuts
        if cuts == 0:
            return -1
        memset(self.units, 0, classes * sizeof(int64_t))
        # The terms are those of both sides of each cut, then of each update, then of the totals.
        cdef double* sides = self.terms
        cdef double* lefts = sides + 2 * cuts
        if cuts * (classes + 4) <= ordered.known:
            updates = self._update_by_cut(ordered, lefts)
        else:
            updates = self._update_by_row(ordered, lefts)
        cdef double* rights = lefts + updates
        cdef double* totals = rights + updates
        cdef const int32_t* update_codes = self.update_codes
        cdef double known = 0
        for code in range(classes):
            totals[code] = self.units[code]
            known += totals[code]
        totals[classes] = known
        for place in range(updates):
            rights[place] = totals[update_codes[place]] - lefts[place]
        for place in range(cuts):
            sides[cuts + place] = known - sides[place]
        self.take_terms(sides, 2 * cuts + 2 * updates + classes + 1)

        cdef double cells = sum_of(totals, classes), term
        cdef double uncut = cells - totals[classes], best = uncut
        for place in range(updates):
            term, code = lefts[place] + rights[place], update_codes[place]
            cells += term - totals[code]
            totals[code], lefts[place] = term, cells
        for place in range(cuts):
            term = lefts[self.update_counts[place] - 1] - (sides[place] + sides[cuts + place])
            self.scores[place] = term
            best = max(best, term)
        cdef double tolerance = SCREEN_ERROR * NODE_UNITS
        if known < WEIGHTLESS * self.scale:
            tolerance = INFINITY
        self.least_score = best - tolerance
        return (best - uncut + tolerance) / (self.scale * M_LN2)

    cdef Py_ssize_t _update_by_row(self, const OrderedRows* ordered, double* lefts) noexcept nogil:
        """Each row makes an update. Fill the left sides too, and return the number of updates."""
        cdef int64_t* units = self.units
        cdef int64_t left = 0, moving
        cdef Py_ssize_t place, code
        cdef double scale = self.scale
        cdef double* lefts_by_row = self.scores
        cdef const Row* row
        for place in range(ordered.known):
            row = row_at(ordered, place)
            code, moving = self.codes[<Py_ssize_t>row.target], <int64_t>(row.weight * scale)
            units[code] += moving
            left += moving
            self.update_codes[place] = <int32_t>code
            lefts[place], lefts_by_row[place] = units[code], left
        for place in range(self.cut_count):
            self.update_counts[place] = self.cuts[place]
            self.terms[place] = lefts_by_row[self.cuts[place] - 1]
        return ordered.known

    cdef Py_ssize_t _update_by_cut(self, const OrderedRows* ordered, double* lefts) noexcept nogil:
        """The same where cuts are few: each makes an update of every class."""
        cdef int64_t* units = self.units
        cdef Py_ssize_t start = 0, updates = 0, cut, place, code
        cdef double scale = self.scale, left
        cdef const Row* row
        self.cuts[self.cut_count] = <int32_t>ordered.known
        for cut in range(self.cut_count + 1):
            for place in range(start, self.cuts[cut]):
                row = row_at(ordered, place)
                units[self.codes[<Py_ssize_t>row.target]] += <int64_t>(row.weight * scale)
            if cut == self.cut_count:
                break
            start, left = self.cuts[cut], 0
            for code in range(self.classes):
                self.update_codes[updates], lefts[updates] = <int32_t>code, units[code]
                left += lefts[updates]
                updates += 1
            self.update_counts[cut], self.terms[cut] = <int32_t>updates, left
        return updates

    cdef Py_ssize_t best_cut(
        self, const OrderedRows* ordered, double* table, Py_ssize_t branches, bint by_gain
    ) noexcept nogil:
        """After `screen`: find the first cut that leaves the least entropy, and its table.

        `by_gain` subtracts each entropy from that of the known rows first, which can make a tie.
        """
        cdef Py_ssize_t classes = self.classes, place = 0, best_place = 0, candidates = 0
        cdef Py_ssize_t cut, code
        cdef double* left = self.running
        cdef double* right = left + classes
        cdef double prior = 0, best = 0, score = 0
        cdef const Row* row
        for cut in range(self.cut_count):
            if self.scores[cut] >= self.least_score:
                self.cuts[candidates] = self.cuts[cut]
                candidates += 1
        if by_gain and candidates > 1:
            prior = class_entropy(table, branches, classes)
        memcpy(left, table, branches * classes * sizeof(double))
        for cut in range(candidates):
            while place < self.cuts[cut]:
                row = row_at(ordered, place)
                code = self.codes[<Py_ssize_t>row.target]
                left[code] += row.weight
                right[code] -= row.weight
                place += 1
            if candidates > 1:  # A lone candidate needs no score.
                score = prior - branch_entropy(left, branches, classes)
            if cut == 0 or score > best:
                best, best_place = score, place
                memcpy(table, left, 2 * classes * sizeof(double))
        return best_place


cdef struct Sides:  # the `Moments` of one side of each cut in a chunk
    double[CHUNK] weights
    double[CHUNK] totals
    double[CHUNK] squares


cdef inline void _store(Sides* sides, Py_ssize_t cut, const Moments* moments) noexcept nogil:
    sides.weights[cut], sides.totals[cut] = moments.weight, moments.total
    sides.squares[cut] = moments.squares


cdef inline Moments _side_at(const Sides* sides, Py_ssize_t cut) noexcept nogil:
    return Moments(sides.weights[cut], sides.totals[cut], sides.squares[cut])


cdef inline void _score_sides(
    const Sides* lefts, const Sides* rights, Py_ssize_t cuts, double fixed, double* scores
) noexcept nogil:
    cdef Moments[2] sides
    cdef Py_ssize_t cut
    if lefts.weights[0] > 0 and rights.weights[cuts - 1] > 0:  # Then all are, and this vectorises.
        for cut in range(cuts):
            sides[0], sides[1] = _side_at(lefts, cut), _side_at(rights, cut)
            scores[cut] = (sum_of_squares(&sides[0]) + sum_of_squares(&sides[1])) + fixed
        return
    for cut in range(cuts):
        sides[0], sides[1] = _side_at(lefts, cut), _side_at(rights, cut)
        scores[cut] = branch_sum_of_squares(sides, 2) + fixed


cdef Py_ssize_t least_squares_cut(
    const OrderedRows* ordered, Moments* moments, Py_ssize_t branches, bint squares_first
) noexcept nogil:
    """Find the first cut with the least sum of squares, and leave its sides in `moments`.

    A row's square is (y·y)·w with `squares_first`, as DecisionStump has it, and else y·(y·w).
    """
    cdef Moments left = moments[0], right = moments[1], moving
    cdef Sides lefts, rights
    cdef Py_ssize_t[CHUNK] places
    cdef double[CHUNK] scores
    cdef const Row* row
    cdef Py_ssize_t start = 1, best_place = 0, place, cuts, cut
    cdef double best = DBL_MAX, least, fixed = branch_sum_of_squares(moments + 2, branches - 2)
    while start < ordered.known:
        cuts = 0
        for place in range(start, min(start + CHUNK, ordered.known)):
            row = row_at(ordered, place - 1)
            moving.weight = row.weight
            moving.total = row.target * row.weight
            if squares_first:
                moving.squares = (row.target * row.target) * row.weight
            else:
                moving.squares = row.target * moving.total
            add_moments(&left, &moving)
            subtract_moments(&right, &moving)
            _store(&lefts, cuts, &left)
            _store(&rights, cuts, &right)
            places[cuts] = place
            cuts += _is_cut(ordered, place)
        start += CHUNK
        if cuts == 0:
            continue
        _score_sides(&lefts, &rights, cuts, fixed, scores)
        least, cut = best, 0
        for place in range(cuts):
            least = scores[place] if scores[place] < least else least
        if least < best:
            while scores[cut] != least:
                cut += 1
            best, best_place = least, places[cut]
            moments[0], moments[1] = _side_at(&lefts, cut), _side_at(&rights, cut)
    return best_place
