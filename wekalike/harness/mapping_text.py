"""What a run prints about the matching of columns, for a model that reports on it."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from wekalike.data import Header
from wekalike.learners.classifier import Fitted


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
