"""The fitting and scoring that one classifier command line asks for."""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from wekalike.data import Dataset, Header
from wekalike.evaluation.folds import Split, percentage_split
from wekalike.evaluation.runs import score, score_split, split_jobs
from wekalike.evaluation.statistics import Evaluation, Scored
from wekalike.formats.new_rows import NewRows
from wekalike.harness.mapping_text import mapping_notices, new_model_text
from wekalike.harness.options import DEFAULT_FOLDS, ClassifierRun, Mode
from wekalike.java.random import Random
from wekalike.learners.classifier import Classifier, Fitted
from wekalike.learners.fitting import Job, fit_and_use
from wekalike.scheme.paths import output_files


@dataclass
class Timed:
    result: Evaluation
    seconds: float


@dataclass
class Outcome:
    """What was computed. Parts that the options do not need stay None."""

    full_model: Fitted | None = None
    build_seconds: float = 0.0
    on_training: Timed | None = None
    held_out: Timed | None = None
    fold_texts: list[str] = field(default_factory=list)
    notices: str = ""
    training_header: Header | None = None

    @property
    def model(self) -> Fitted:
        assert self.full_model is not None
        return self.full_model

    @property
    def last_evaluation(self) -> Evaluation:
        timed = self.held_out or self.on_training
        assert timed is not None
        return timed.result


class _Fold(NamedTuple):
    scored: Scored
    text: str
    notices: str


def train_and_score(
    run: ClassifierRun, scheme: Classifier, training: Dataset, test: NewRows | None
) -> Outcome:
    """Fit the full model and the folds in one batch, so that they share cores and vector lanes."""
    splits = _splits(run, training)
    training = run.folding.features(training)
    outcome = Outcome(training_header=training.header)
    jobs = split_jobs(scheme, training, splits)
    wanted = (run.prints_model, run.reports_on_training, run.save_file, run.graph, not splits)
    started = time.perf_counter()
    if any(wanted) or run.html_file or output_files(scheme):
        jobs.insert(0, Job(scheme, training))
    first_fold = len(jobs) - len(splits)

    def use(number: int, fitted: Fitted) -> _Fold | None:
        if number < first_fold:
            outcome.build_seconds = time.perf_counter() - started
            score_full_model(outcome, run, fitted, training, test)
            return None
        return _Fold(
            score_split(fitted, training, splits[number - first_fold]),
            new_model_text(fitted) if run.fold_models else "",
            mapping_notices(fitted, [training.header], prints_new_model=run.fold_models),
        )

    folds = [fold for fold in fit_and_use(jobs, use) if fold is not None]
    if folds:
        pooled = Evaluation([fold.scored for fold in folds])
        outcome.held_out = Timed(pooled, time.perf_counter() - started)
        outcome.fold_texts = [fold.text for fold in folds]
        outcome.notices += "".join(fold.notices for fold in folds)
    return outcome


def score_full_model(
    outcome: Outcome,
    run: ClassifierRun,
    fitted: Fitted,
    training: Dataset | None,
    test: NewRows | None,
) -> None:
    def timed(data: Dataset) -> Timed:
        started = time.perf_counter()
        batch = score(fitted, data, training)
        return Timed(Evaluation([batch]), time.perf_counter() - started)

    outcome.full_model = fitted
    if run.graph:
        return
    lists_training = run.mode is Mode.TRAINING and not run.prints_statistics
    scored = []
    if training is not None and (run.reports_on_training or lists_training):
        outcome.on_training = timed(training)
        scored.append(training)
    if test is not None:
        inputs = fitted.inputs
        rows = test.arranged(inputs)
        test.warn_of_extra_columns(inputs)
        outcome.held_out = timed(rows)
        scored.append(test.typed(inputs))
    headers = [data.header for data in scored if len(data)]
    prints_new_model = run.prints_model and not run.load_file
    outcome.notices = mapping_notices(fitted, headers, prints_new_model=prints_new_model)


def _splits(run: ClassifierRun, data: Dataset) -> list[Split]:
    if run.graph or run.mode in (Mode.TEST, Mode.TRAINING):
        return []
    if run.split_percentage is None:
        return run.folding.splits(data, run.folds or DEFAULT_FOLDS, Random(run.seed))
    random = None if run.preserve_order else Random(run.seed)
    return [percentage_split(len(data), run.split_percentage, random)]
