"""Evaluators of attributes, as the command line, `port` and the checks see them."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from wekalike.kinds.learner import LearnerKind
from wekalike.selection.command import SelectionRun, parse_selection_run, selection_output
from wekalike.selection.evaluators import Evaluator

if TYPE_CHECKING:
    from wekalike.checks.check import Check
    from wekalike.checks.subject import Subject


class EvaluatorKind(LearnerKind):
    base = Evaluator
    namespace = "evaluators"

    def general_options(self) -> type[SelectionRun]:
        return SelectionRun

    def run(self, scheme: type[Evaluator], words: list[str]) -> None:
        run, evaluator, _ = parse_selection_run(scheme, words)
        sys.stdout.write(selection_output(run, evaluator))

    def as_python(self, scheme: type[Evaluator], words: list[str]) -> str:
        from wekalike.porting.equivalents import selection_python

        return selection_python(*parse_selection_run(scheme, words))

    def subject_type(self) -> type["Subject"]:
        from wekalike.checks.evaluators import EvaluatorSubject

        return EvaluatorSubject

    def checks(self) -> Sequence["Check"]:
        from wekalike.checks.evaluators import CHECKS

        return CHECKS
