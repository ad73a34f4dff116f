"""How a metric of predicted labels changes with the threshold, and where it is best."""

import numpy as np

from wekalike.arrays import Floats, Ints
from wekalike.errors import OptionError
from wekalike.evaluation.formulas import Counts, FromCounts
from wekalike.evaluation.metrics import METRICS, Metric, Scorer
from wekalike.evaluation.pooled import PooledStatistics
from wekalike.learners.model import Threshold, predictions_from

_EVEN_ODDS = 0.5
_MOST_CELLS = 2_000_000  # thresholds times labels
_TIE = 1e-12


def require_threshold_metric(metric: Metric) -> FromCounts:
    """Refuse a metric that no threshold changes."""
    if not isinstance(metric.formula, FromCounts):
        others = (name for name, each in METRICS.items() if isinstance(each.formula, FromCounts))
        raise OptionError(
            f"No threshold changes the metric {metric.name}. Use one of: {', '.join(others)}."
        )
    return metric.formula


def scores_by_threshold(result: PooledStatistics, scorer: Scorer, thresholds: Floats) -> Floats:
    """The score at each of these ascending thresholds for the scorer's positive label."""
    formula, label = require_threshold_metric(scorer.metric), scorer.positive
    assert label is not None
    size, known = result.header.outputs, ~np.isnan(result.actual)
    actual = np.bincount(result.actual[known].astype(np.intp), result.weights[known], size)
    rows = known & ~np.isnan(result.predicted)
    labels, weights = result.actual[rows].astype(np.intp), result.weights[rows]
    chances = result.distribution[rows]
    otherwise = predictions_from(chances, result.header, Threshold(label, np.inf)).astype(np.intp)
    reached = np.searchsorted(thresholds, chances[:, label], side="right")

    def tally(as_label: Ints, counted: Floats) -> Floats:
        """The weight of the rows that reach 0, 1, 2... of the thresholds, by label."""
        cells = np.bincount(reached * size + as_label, counted, (len(thresholds) + 1) * size)
        return cells.astype(np.float64).reshape(-1, size)

    def by_threshold(if_short: Floats, if_reached: Floats) -> Floats:
        short = np.cumsum(tally(otherwise, if_short), axis=0)[:-1]
        above = np.bincount(reached, if_reached, len(thresholds) + 1)
        short[:, label] = np.cumsum(above[::-1])[::-1][1:]
        return short

    hits = by_threshold(weights * (labels == otherwise), weights * (labels == label))
    counts = Counts(hits, actual.astype(np.float64), by_threshold(weights, weights), label)
    with np.errstate(all="ignore"):
        return np.broadcast_to(formula.of_counts(counts), thresholds.shape)


def best_threshold(result: PooledStatistics, scorer: Scorer) -> tuple[float, float]:
    """The threshold with the best score, and that score. Of equals, the nearest to 0.5 wins.

    Thresholds lie midway between neighbouring probabilities.
    """
    chances = result.distribution[:, scorer.positive]
    edges = np.unique(np.concatenate([[0.0, 1.0], chances[np.isfinite(chances)].clip(0, 1)]))
    midway = (edges[:-1] + edges[1:]) / 2
    step = 1 + len(midway) * result.header.outputs // _MOST_CELLS
    thresholds = np.unique(np.append(midway[::step], _EVEN_ODDS))
    scores = scores_by_threshold(result, scorer, thresholds)
    merits = np.nan_to_num(-scores if scorer.metric.lower_is_better else scores, nan=-np.inf)
    distances = np.where(merits >= merits.max() - _TIE, np.abs(thresholds - _EVEN_ODDS), np.inf)
    best = distances.argmin()
    return float(thresholds[best]), float(scores[best])
