"""Everything that a classifier command line prints, in WEKA's order and layout."""

from collections.abc import Iterator

from wekalike.data import Dataset
from wekalike.evaluation.metrics import METRICS, Judges, Scorer
from wekalike.evaluation.report import ReportStyle, margin_text, report_text
from wekalike.files import write_text
from wekalike.harness.mapping_text import new_model_text
from wekalike.harness.options import ClassifierRun, Mode
from wekalike.harness.runner import Outcome, Timed
from wekalike.java.numbers import num
from wekalike.learners.classifier import Fitted

_OF_LABELS = (Judges.LABELS, Judges.PROBABILITIES)


def output_text(
    run: ClassifierRun, style: ReportStyle, outcome: Outcome, scheme_words: list[str]
) -> str:
    if run.graph:
        return outcome.model.graph() + "\n"
    parts = [outcome.notices]
    if run.prints_model:
        parts += _model_parts(run, outcome, scheme_words)
    if style.costs and not run.margins:
        parts.append(f"\n=== Evaluation Cost Matrix ===\n\n{style.costs}")
    if run.lists_predictions:
        parts += _prediction_parts(run, outcome)
    elif run.margins:
        parts.append(margin_text(outcome.last_evaluation))
    else:
        parts += _report_parts(run, style, outcome)
    return "".join(parts) + "\n"


def asked_scorers(
    run: ClassifierRun, data: Dataset, loaded: Fitted | None = None
) -> tuple[Scorer, ...]:
    """That of `--metric`, or with `--positive` alone all that are for labels."""
    if run.metric is None and run.positive is None:
        return ()
    positive = run.positive
    if positive is None and loaded is not None and loaded.positive_label is not None:
        positive = loaded.header.classes[loaded.positive_label]
    of_labels = (each for each in METRICS.values() if each.judges in _OF_LABELS)
    metrics = [METRICS[run.metric]] if run.metric else of_labels
    return tuple(metric.on(data, positive) for metric in metrics)


def _model_parts(run: ClassifierRun, outcome: Outcome, scheme_words: list[str]) -> Iterator[str]:
    fitted = outcome.model
    text = fitted.describe() if run.load_file else new_model_text(fitted)
    if scheme_words and not run.load_file:
        typed = (f'"{word}" ' if " " in word else f"{word} " for word in scheme_words)
        yield f"\nOptions: {''.join(typed)}\n"
    yield f"\n=== Classifier model (full training set) ===\n\n{text}\n"
    yield _time_line("build model", outcome.build_seconds)


def _prediction_parts(run: ClassifierRun, outcome: Outcome) -> Iterator[str]:
    preposition = "under" if run.mode is Mode.CROSS_VALIDATION else "on"
    yield f"\n\n=== Predictions {preposition} {run.mode.value} ===\n\n"
    layout = run.prediction_format()
    batches = outcome.last_evaluation.batches
    if outcome.training_header:
        layout = layout.renumbered(outcome.training_header, batches[0].data.header)
    listing = layout.listing(batches)
    if layout.file:
        write_text(layout.file, listing + "\n")
    if not (layout.file and layout.suppress):
        yield listing


def _report_parts(run: ClassifierRun, style: ReportStyle, outcome: Outcome) -> Iterator[str]:
    if outcome.on_training:
        yield _error_report(Mode.TRAINING, outcome.on_training, style)
    if outcome.held_out is None:
        return
    fold_texts = outcome.fold_texts if run.fold_models else []
    if run.mode is not Mode.CROSS_VALIDATION:
        for text in fold_texts:
            yield f"\n=== Classifier model (training split) ===\n\n{text}\n"
        yield _error_report(run.mode, outcome.held_out, style)
        return
    for number, text in enumerate(fold_texts, 1):
        yield f"\n=== Classifier model (training fold {number}) ===\n\n{text}"
    result = outcome.held_out.result
    yield _time_line("perform cross-validation", outcome.held_out.seconds)
    title = "Stratified cross-validation" if result.is_nominal else "Cross-validation"
    if run.folding:
        title = f"Cross-validation {run.folding}"
    yield f"\n\n=== {title} ===\n\n{report_text(result, style)}"


def _error_report(mode: Mode, timed: Timed, style: ReportStyle) -> str:
    time_line = _time_line(f"test model on {mode.value}", timed.seconds)
    return f"{time_line}\n=== Error on {mode.value} ===\n\n{report_text(timed.result, style)}"


def _time_line(task: str, seconds: float) -> str:
    return f"\nTime taken to {task}: {num(seconds, 2)} seconds\n"
