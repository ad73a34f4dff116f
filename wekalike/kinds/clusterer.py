"""Clusterers, as the command line, `port` and the checks see them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wekalike.clustering.clusterer import Clusterer
from wekalike.clustering.command import chosen_scheme, run_clusterer
from wekalike.clustering.options import ClustererRun, parse_run
from wekalike.kinds.learner import LearnerKind

if TYPE_CHECKING:
    from wekalike.checks.check import Check
    from wekalike.checks.subject import Subject


class ClustererKind(LearnerKind):
    base = Clusterer
    namespace = "clusterers"

    def general_options(self) -> type[ClustererRun]:
        return ClustererRun

    def run(self, scheme: type[Clusterer], words: list[str]) -> None:
        run_clusterer(scheme, words)

    def as_python(self, scheme: type[Clusterer], words: list[str]) -> str:
        from wekalike.porting.equivalents import clusterer_python

        run, own_words = parse_run(words)
        clusterer = chosen_scheme(run, scheme, own_words)
        is_as_typed = clusterer == scheme.from_options(own_words)
        return clusterer_python(run, clusterer, own_words if is_as_typed else clusterer.options())

    def subject_type(self) -> type["Subject"]:
        from wekalike.checks.clusterers import ClustererSubject

        return ClustererSubject

    def checks(self) -> Sequence["Check"]:
        from wekalike.checks.clusterers import CHECKS

        return CHECKS
