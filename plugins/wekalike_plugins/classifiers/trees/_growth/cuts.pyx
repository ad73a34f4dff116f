"""The best cut of a numeric attribute, with rows moved from right to left in the given order.

A cut is named by the place of the first row on its right, so 0 means that there is none. Branch 0
is the left side and starts empty, branch 1 starts with all known rows, and a third never changes.
"""

cimport cython
from libc.float cimport DBL_MAX
from libc.math cimport INFINITY, M_LN2, fabs, log
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from wekalike_plugins.classifiers.trees._growth.sample cimport Sample
from wekalike_plugins.classifiers.trees._growth.scores cimport (
    add_moments,
    branch_entropy,
    branch_scatter,
    subtract_moments,
    sum_of,
)

cdef double SCREEN_ERROR = 1e-8  # per unit of weight; far above what the screen's sums drift by
cdef double WEIGHTLESS = 2e-6  # WEKA's entropies are 0 below half of this, whatever the cut


cdef inline double _rough_term(double weight) noexcept nogil:
    return weight * log(weight) if weight > 0 else 0


@cython.final
cdef class EntropyCutter:
    """Screens all cuts with a running entropy, then scores the best few as WEKA does."""

    def __init__(self, Sample sample):
        cdef Py_ssize_t classes = sample.class_count
        self.class_count = classes
        self.workspace = Workspace()
        self.codes = <int32_t*>self.workspace.take(classes, sizeof(int32_t))
        self.labels = <int32_t*>self.workspace.take(classes, sizeof(int32_t))
        self.running = <double*>self.workspace.take(3 * classes, sizeof(double))
        self.terms = <double*>self.workspace.take(classes, sizeof(double))
        self.moved = <int32_t*>self.workspace.take(classes + 1, sizeof(int32_t))
        self.is_moved = <int32_t*>self.workspace.take(classes, sizeof(int32_t))
        self.cuts = <ScreenedCut*>self.workspace.take(sample.capacity, sizeof(ScreenedCut))

    cdef void number_classes(self, const Row* rows, Py_ssize_t count) noexcept nogil:
        """Give the tables a column for each class that these rows have, in order."""
        cdef Py_ssize_t place, label
        memset(self.codes, 0, self.class_count * sizeof(int32_t))
        for place in range(count):
            self.codes[<Py_ssize_t>rows[place].target] = 1
        self.classes = 0
        for label in range(self.class_count):
            if self.codes[label]:
                self.codes[label] = <int32_t>self.classes
                self.labels[self.classes] = <int32_t>label
                self.classes += 1

    cdef double screen(
        self, const Lineup* lineup, const double* table, Py_ssize_t branches
    ) noexcept nogil:
        """Return a bound on the best cut's gain times the known weight; negative if no cut."""
        cdef Py_ssize_t classes = self.classes, moved_count = 0, cut_count = 0, place, code
        cdef double* left = self.running
        cdef double* right = left + classes
        cdef double weight = sum_of(table + classes, classes), left_weight = 0
        cdef double cells = 0, best = -INFINITY, uncut, term, score
        cdef const Row* row
        memcpy(left, table, 2 * classes * sizeof(double))
        for code in range(classes):
            self.terms[code] = _rough_term(right[code])
            self.is_moved[code] = False
            cells += self.terms[code]
        uncut = cells - _rough_term(weight)
        for place in range(1, lineup.known):
            row = row_at(lineup, place - 1)
            code = self.codes[<Py_ssize_t>row.target]
            left[code] += row.weight
            right[code] -= row.weight
            left_weight += row.weight
            self.moved[moved_count] = <int32_t>code
            moved_count += not self.is_moved[code]
            self.is_moved[code] = True
            if lineup.ranks[place] == lineup.ranks[place - 1]:
                continue
            while moved_count:
                moved_count -= 1
                code = self.moved[moved_count]
                self.is_moved[code] = False
                term = _rough_term(left[code]) + _rough_term(right[code])
                cells += term - self.terms[code]
                self.terms[code] = term
            score = cells - _rough_term(left_weight) - _rough_term(weight - left_weight)
            self.cuts[cut_count] = ScreenedCut(score=score, place=place)
            cut_count += 1
            best = max(best, score)
        self.cut_count = cut_count
        self.best_score = best
        self.tolerance = SCREEN_ERROR * fabs(sum_of(table, branches * classes))
        if weight < WEIGHTLESS:
            self.tolerance = INFINITY
        return (best - uncut + self.tolerance) / M_LN2 if cut_count else -1

    cdef Py_ssize_t settle(
        self, const Lineup* lineup, double* table, Py_ssize_t branches, double prior
    ) noexcept nogil:
        """After `screen`: find the first cut with the most `prior` less entropy, and its table."""
        cdef Py_ssize_t classes = self.classes, finalists = 0, place = 0, best_place = 0
        cdef Py_ssize_t number, code
        cdef double* left = self.running
        cdef double* right = left + classes
        cdef double least = self.best_score - self.tolerance, best = -DBL_MAX, score
        cdef const Row* row
        for number in range(self.cut_count):
            self.cuts[finalists] = self.cuts[number]
            finalists += not self.cuts[number].score < least
        memcpy(left, table, branches * classes * sizeof(double))
        for number in range(finalists):
            while place < self.cuts[number].place:
                row = row_at(lineup, place)
                code = self.codes[<Py_ssize_t>row.target]
                left[code] += row.weight
                right[code] -= row.weight
                place += 1
            score = prior - branch_entropy(left, branches, classes) if finalists > 1 else 0
            if score > best:
                best, best_place = score, place
                memcpy(table, left, 2 * classes * sizeof(double))
        return best_place


cdef Py_ssize_t least_scatter_cut(
    const Lineup* lineup, Moments* moments, Py_ssize_t branches, bint squares_first
) noexcept nogil:
    """Find the first cut with the least scatter, and leave its sides in `moments`.

    A row's square is (y·y)·w with `squares_first`, as DecisionStump has it, and else y·(y·w).
    """
    cdef Moments[2] sides
    cdef Moments moving
    cdef const Row* row
    cdef Py_ssize_t place, best_place = 0
    cdef double best = DBL_MAX, score
    sides[0], sides[1] = moments[0], moments[1]
    cdef double fixed = branch_scatter(moments + 2, branches - 2)
    for place in range(1, lineup.known):
        row = row_at(lineup, place - 1)
        moving.weight = row.weight
        moving.total = row.target * row.weight
        if squares_first:
            moving.squares = (row.target * row.target) * row.weight
        else:
            moving.squares = row.target * moving.total
        add_moments(&sides[0], &moving)
        subtract_moments(&sides[1], &moving)
        score = branch_scatter(sides, 2) + fixed
        if (score < best) & (lineup.ranks[place] != lineup.ranks[place - 1]):
            best, best_place = score, place
            moments[0], moments[1] = sides[0], sides[1]
    return best_place
