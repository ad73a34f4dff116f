"""Folds, scores and costs, for schemes that evaluate others."""

from wekalike.evaluation.costs import CostMatrix
from wekalike.evaluation.folding import Folding
from wekalike.evaluation.folds import (
    Split,
    cross_validation_splits,
    fold,
    percentage_split,
    shuffled_folds,
    stratify,
)
from wekalike.evaluation.listing import Prediction, PredictionFormat
from wekalike.evaluation.metrics import METRIC, Scorer, choose_scorer, find_metric
from wekalike.evaluation.priors import class_priors
from wekalike.evaluation.report import ReportStyle, summary_text
from wekalike.evaluation.runs import evaluate_splits, split_jobs
from wekalike.evaluation.statistics import Evaluation, Scored
from wekalike.evaluation.thresholds import best_threshold, require_threshold_metric
from wekalike.learners.densities import Densities, Intervals
from wekalike.learners.model import Threshold
from wekalike.terminal import text_table

__all__ = [
    "METRIC",
    "CostMatrix",
    "Densities",
    "Evaluation",
    "Folding",
    "Intervals",
    "Prediction",
    "PredictionFormat",
    "ReportStyle",
    "Scored",
    "Scorer",
    "Split",
    "Threshold",
    "best_threshold",
    "choose_scorer",
    "class_priors",
    "cross_validation_splits",
    "evaluate_splits",
    "find_metric",
    "fold",
    "percentage_split",
    "require_threshold_metric",
    "shuffled_folds",
    "split_jobs",
    "stratify",
    "summary_text",
    "text_table",
]
