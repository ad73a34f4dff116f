"""What a few schemes print beside their report, such as how columns were matched."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from wekalike.data import Header
from wekalike.learners.classifier import Fitted
from wekalike.scheme.base import Scheme


@runtime_checkable
class _ReportsMapping(Protocol):
    def training_report(self) -> str: ...

    def mapping_reports(self, scored: Sequence[Header], *, after_training_report: bool) -> str: ...


def new_model_text(fitted: Fitted) -> str:
    """The model's text in the run that trained it."""
    model = fitted.model
    return fitted.describe() + (
        model.training_report() if isinstance(model, _ReportsMapping) else ""
    )


def mapping_notices(fitted: Fitted, scored: Sequence[Header], *, prints_new_model: bool) -> str:
    """Text for the top of the output, given the headers of the batches that are scored in turn."""
    if not isinstance(fitted.model, _ReportsMapping):
        return ""
    return fitted.model.mapping_reports(scored, after_training_report=prints_new_model)


def report_opening(scheme: Scheme) -> str:
    """The line that a scheme, or the first of its parts that has one, puts ahead of the report."""
    own = getattr(scheme, "report_opening", str)()
    return own or next(filter(None, map(report_opening, scheme.parts())), "")
