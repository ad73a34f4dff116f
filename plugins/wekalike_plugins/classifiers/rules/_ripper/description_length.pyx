"""Description lengths: the bits that it takes to send a list of rules and its exceptions.

Some of the formulas give NaN at their edges. It is kept, since comparisons with it steer WEKA.
"""

cimport cython
from libc.math cimport M_LN2

from wekalike.native.log cimport java_log
from wekalike.native.tolerant cimport about_at_least, clearly_greater


@cython.final
cdef class RuleStats:
    """The weights of the rows that a rule is the first to cover, or that a whole list covers."""

    @property
    def error_rate(self):
        return self.false_positive / self.covered

    cdef RuleStats without(self, RuleStats rule):
        """A list's counts if the rule's rows were left uncovered, although later rules may fit."""
        cdef RuleStats rest = RuleStats.__new__(RuleStats)
        rest.covered = self.covered - rule.covered
        rest.uncovered = self.uncovered + rule.covered
        rest.true_positive = self.true_positive - rule.true_positive
        rest.false_positive = self.false_positive - rule.false_positive
        rest.false_negative = self.false_negative + rule.true_positive
        return rest


@cython.final
cdef class DescriptionLength:
    """The measure for the rules of one class."""

    cdef double possible_conditions  # see `condition_count`
    cdef double expected_share  # of false positives among the errors
    cdef RuleStats no_rules  # the counts of the empty list
    cdef readonly bint checks_errors  # A rule that is wrong for half its rows is dropped.

    def __init__(
        self, double possible_conditions, double expected_share, RuleStats all_rows,
        bint checks_errors,
    ):
        self.possible_conditions = possible_conditions
        self.expected_share = expected_share
        self.no_rules = all_rows.without(all_rows)
        self.checks_errors = checks_errors

    def of_empty_list(self):
        return self._of_exceptions(self.no_rules)

    def relative(self, list earlier, list with_later, list later_alone):
        """What the first of `with_later` adds to the length of the list."""
        cdef RuleStats rule = with_later[0]
        cdef double with_rule = self._at_best(earlier + with_later, len(earlier) + 1)
        cdef double without_rule = self._at_best(earlier + later_alone, len(earlier))
        return with_rule + self._of_rule(rule.size) - without_rule

    def reduce(self, list rules):
        """Try to drop each rule, from the last to the first, and say for each whether it stays."""
        cdef RuleStats rule, totals = self._totals(rules)
        stays = []
        for rule in reversed(rules):
            is_dropped = self._is_dropped(rule, self._saving(totals, rule))
            if is_dropped:
                totals = totals.without(rule)
            stays.append(not is_dropped)
        return list(reversed(stays))

    cdef double _at_best(self, list rules, Py_ssize_t first_in_doubt):
        """The length of the exceptions once each rule in doubt has had its chance to be dropped."""
        cdef RuleStats rule, totals = self._totals(rules)
        cdef double saved, savings = 0
        for rule in rules[first_in_doubt:]:
            saved = self._saving(totals, rule)
            if self._is_dropped(rule, saved):
                savings += saved
                totals = totals.without(rule)
        return self._of_exceptions(totals) - savings

    cdef RuleStats _totals(self, list rules):
        if not rules:
            return self.no_rules
        cdef RuleStats rule, totals = RuleStats.__new__(RuleStats)
        for rule in rules:
            totals.covered += rule.covered
            totals.true_positive += rule.true_positive
            totals.false_positive += rule.false_positive
            totals.uncovered, totals.false_negative = rule.uncovered, rule.false_negative
        return totals

    cdef double _saving(self, RuleStats totals, RuleStats rule):
        cdef double before = self._of_exceptions(totals) + self._of_rule(rule.size)
        return before - self._of_exceptions(totals.without(rule))

    cdef bint _is_dropped(self, RuleStats rule, double saving) noexcept:
        cdef bint is_poor = about_at_least(rule.false_positive / rule.covered, 0.5)
        return about_at_least(saving, 0) or (self.checks_errors and is_poor)

    cdef double _of_rule(self, Py_ssize_t size) noexcept:
        """Halved, as attributes are redundant."""
        if size == 0:
            return 0
        cdef double size_bits = _log2(size) + (2 * _log2(_log2(size)) if size > 1 else 0)
        cdef double possible = self.possible_conditions
        return 0.5 * (size_bits + _subset(possible, size, size / possible))

    cdef double _of_exceptions(self, RuleStats counts) noexcept:
        cdef double covered = counts.covered, false_positive = counts.false_positive
        cdef double uncovered = counts.uncovered, false_negative = counts.false_negative
        cdef double errors = false_positive + false_negative, expected, inside = 0, outside = 0
        if clearly_greater(covered, uncovered):
            expected = self.expected_share * errors
            inside = _subset(covered, false_positive, expected / covered)
            if clearly_greater(uncovered, 0):
                outside = _subset(uncovered, false_negative, false_negative / uncovered)
        else:
            if clearly_greater(covered, 0):
                inside = _subset(covered, false_positive, false_positive / covered)
            expected = (1 - self.expected_share) * errors
            outside = _subset(uncovered, false_negative, expected / uncovered)
        return _log2(covered + uncovered + 1) + inside + outside


cdef double _subset(double total, double chosen, double chance) noexcept:
    """The bits that pick some items out of all, if each has this chance."""
    cdef double bits = -chosen * _log2(chance) if clearly_greater(chance, 0) else 0
    return bits - (total - chosen) * _log2(1 - chance)


cdef double _log2(double number) noexcept:
    return java_log(number) / M_LN2
