"""Filters, as the command line, `port` and the checks see them."""

from typing import TYPE_CHECKING

from wekalike.harness.filtering import FilterRun, parse_filter_run, run_filter
from wekalike.kinds.learner import LearnerKind
from wekalike.learners.filter import Filter

if TYPE_CHECKING:
    from wekalike.checks.subject import Subject


class FilterKind(LearnerKind):
    base = Filter
    namespace = "filters"

    def general_options(self) -> type[FilterRun]:
        return FilterRun

    def run(self, scheme: type[Filter], words: list[str]) -> None:
        run_filter(scheme, words)

    def as_python(self, scheme: type[Filter], words: list[str]) -> str:
        from wekalike.porting.equivalents import filter_python

        run, own_words = parse_filter_run(words)
        return filter_python(run, scheme.from_options(own_words), own_words)

    def subject_type(self) -> type["Subject"]:
        from wekalike.checks.filters import FilterSubject

        return FilterSubject
