"""Classifiers, as the command line, `port` and the checks see them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wekalike.harness.classify import run_classifier
from wekalike.harness.options import ClassifierRun
from wekalike.harness.request import parse_request
from wekalike.kinds.learner import LearnerKind
from wekalike.learners.classifier import Classifier

if TYPE_CHECKING:
    from wekalike.checks.check import Check
    from wekalike.checks.subject import Subject


class ClassifierKind(LearnerKind):
    base = Classifier
    namespace = "classifiers"

    def general_options(self) -> type[ClassifierRun]:
        return ClassifierRun

    def run(self, scheme: type[Classifier] | None, words: list[str]) -> None:
        """Without a scheme, `-W` or a saved model names it."""
        run_classifier(scheme, words)

    def as_python(self, scheme: type[Classifier], words: list[str]) -> str:
        from wekalike.porting.equivalents import classifier_python

        data = [] if {"-t", "-l"} & set(words) else ["-t", "data.arff"]  # It may be in a variable.
        return classifier_python(parse_request(scheme, data + words))

    def subject_type(self) -> type["Subject"]:
        from wekalike.checks.classifiers import ClassifierSubject

        return ClassifierSubject

    def checks(self) -> Sequence["Check"]:
        from wekalike.checks.classifiers import CHECKS

        return [*super().checks(), *CHECKS]
