"""The classifier command line, from its words to its report."""

import sys
from dataclasses import replace

from wekalike.data import Dataset, Header
from wekalike.errors import OptionError, warn
from wekalike.evaluation.costs import CostMatrix
from wekalike.evaluation.report import ReportStyle
from wekalike.files import write_text
from wekalike.formats.new_rows import NewRows
from wekalike.formats.output import SEPARATORS, check_data_name, check_output_name
from wekalike.harness.inputs import print_roles, read_training_data
from wekalike.harness.mapping_text import report_opening
from wekalike.harness.options import ClassifierRun
from wekalike.harness.output import asked_scorers, output_text
from wekalike.harness.request import Request, parse_request
from wekalike.harness.runner import Outcome, score_full_model, train_and_score
from wekalike.learners.classifier import Classifier, Fitted
from wekalike.scheme.paths import declare_options


def run_classifier(scheme_class: type[Classifier] | None, words: list[str]) -> Outcome:
    """Do what the words ask. The report is printed last, so a failure prints none of it."""
    request = parse_request(scheme_class, words)
    run = request.run
    scheme = None if run.load_file else request.scheme()
    _check_output_names(run)
    declare_options(run, scheme)
    outcome, style = _run_new_model(run, scheme) if scheme else _run_saved_model(request)
    if run.save_file:
        from wekalike.store import save_model

        save_model(outcome.model, run.save_file)
    text = output_text(run, style, outcome, request.scheme_words)
    if run.threshold_file:
        from wekalike.harness.threshold_file import write_curve

        curve = outcome.last_evaluation.curve(run.threshold_label or 0)
        write_curve(curve.to_dataset(), run.threshold_file)
    if run.predictions_file:
        from wekalike.harness.prediction_table import write_held_out

        write_held_out(outcome.last_evaluation, run.predictions_file)
    if run.html_file:
        from wekalike.harness.page import run_page

        write_text(run.html_file, run_page(run, outcome))
    if run.prints_statistics and outcome.held_out and outcome.held_out.result.total_weight == 0:
        warn("No test row has a class, so there is nothing to score. -p 0 lists predictions.")
    sys.stdout.write(report_opening(scheme) + text if scheme else text)
    return outcome


def _check_output_names(run: ClassifierRun) -> None:
    check_output_name(run.html_file, "--html", (".html",))
    check_output_name(run.predictions_file, "--predictions", tuple(SEPARATORS))
    if layout := run.classifications:
        check_output_name(layout.file, type(layout).__name__, layout.endings)
    if run.threshold_file:
        check_data_name(run.threshold_file)
    if run.save_file:
        from wekalike.store import check_model_path

        check_model_path(run.save_file)


def _run_new_model(run: ClassifierRun, scheme: Classifier) -> tuple[Outcome, ReportStyle]:
    training = read_training_data(str(run.training_file), run.class_position, run, schemes=[scheme])
    _report_roles(run, scheme, training)
    test = _test_rows(run, training.header) if run.test_file else None
    style = replace(_report_style(run, training.header), scorers=asked_scorers(run, training))
    outcome = train_and_score(run, scheme, training, test)
    return outcome, style


def _report_roles(run: ClassifierRun, scheme: Classifier, training: Dataset) -> None:
    from wekalike.roles.text import roles_hint

    if run.infer or scheme.wants_inferred_roles:
        print_roles(training.header)
    # A filter is WEKA's own way to deal with such columns.
    elif "weka.filters." not in scheme.spec() and (hint := roles_hint(training)):
        print(f"wekalike: hint: {hint}", file=sys.stderr)


def _run_saved_model(request: Request) -> tuple[Outcome, ReportStyle]:
    from wekalike.harness.continuing import add_rounds, update_model

    run, fitted = request.run, _load(request)
    training = None
    if run.training_file and fitted.header.needs_encoding:
        raise OptionError(
            "This model's features were learnt from its training rows, so it cannot go on "
            "learning. Drop -l to train anew, or drop -t to use it as it is."
        )
    if run.training_file:
        rows = NewRows(run.training_file, fitted.header)
        training = rows.conformed(fitted.inputs)
        rows.warn_of_extra_columns(fitted.inputs)
        if run.continue_iterating:
            fitted = add_rounds(fitted, training, request.scheme_words)
        else:
            fitted = update_model(fitted, training)
    test = _test_rows(run, fitted.header)
    outcome, style = Outcome(), _report_style(run, fitted.header)
    score_full_model(outcome, run, fitted, training, test)
    if outcome.held_out:
        scorers = asked_scorers(run, outcome.held_out.result.batches[0].data, fitted)
        style = replace(style, scorers=scorers)
    return outcome, style


def _test_rows(run: ClassifierRun, header: Header) -> NewRows:
    """A listing keeps empty rows, so that its numbers are those of the file."""
    return NewRows(str(run.test_file), header, keep_empty_rows=run.lists_predictions)


def _load(request: Request) -> Fitted:
    from wekalike.harness.saved import load_for_run

    run = request.run
    words = [] if run.continue_iterating else request.scheme_words
    return load_for_run(str(run.load_file), Fitted, request.scheme_class, words, run.class_position)


def _report_style(run: ClassifierRun, header: Header) -> ReportStyle:
    """Also refuses, before any training, output that this class cannot give."""
    needs_labels = {"-r": run.margins, "-m": run.cost_file, "-threshold-file": run.threshold_file}
    for flag, given in needs_labels.items():
        if given and not header.class_attribute.is_nominal:
            name = header.class_attribute.name
            raise OptionError(f"{flag} needs a nominal class, and {name!r} is not.")
    if run.threshold_file and run.threshold_label not in (None, *header.classes):
        known = ", ".join(header.classes)
        raise OptionError(f"-threshold-label {run.threshold_label} is not one of: {known}.")
    costs = CostMatrix.read(run.cost_file, header.outputs) if run.cost_file else None
    if costs:
        costs.check_fits(header)
    return ReportStyle(
        hidden=run.hidden_statistics(),
        information=run.information,
        per_class=not run.no_per_class,
        areas=not run.no_predictions,
        costs=costs,
    )
