"""How well a node's parents explain it.

Most scores rate an arc and its reverse alike, so rounding picks the direction. The terms are
therefore added in WEKA's order.
"""

import functools
from typing import Literal, TypeAlias, get_args

import numpy as np

from wekalike.plugin import Floats
from wekalike.plugin.java import log, row_totals, total
from wekalike_plugins.classifiers.bayes._network._gamma import log_gamma

ScoreName: TypeAlias = Literal["BAYES", "BDeu", "MDL", "ENTROPY", "AIC"]
SCORE_NAMES: tuple[ScoreName, ...] = get_args(ScoreName)


def node_scores(name: ScoreName, tables: Floats, rows: float) -> Floats:
    """What searches use, for each of some tables of counts by configuration and label."""
    _, configurations, labels = tables.shape
    counts = tables.reshape(-1, labels)
    if name in ("BAYES", "BDeu"):
        priors = (0.5, labels / 2)
        if name == "BDeu":
            priors = 1 / (configurations * labels), 1 / configurations
        cells = counts + priors[0]
        terms = _dirichlet_terms(cells, row_totals(cells), *priors)
    else:
        occupied, _ = places = counts.nonzero()
        terms = np.zeros(counts.shape)
        terms[places] = counts[places] * log(counts[places] / row_totals(counts)[occupied])
    return row_totals(terms.reshape(len(tables), -1)) - _penalty(name, configurations, labels, rows)


def printed_score(
    name: ScoreName, tables: list[tuple[Floats, Floats]], prior: float, rows: float
) -> float:
    """WEKA's score of a whole network, from each node's cells and totals, prior included.

    The terms of a configuration are added up first, which decides the last digits.
    """
    score = 0.0
    for cells, totals in tables:
        configurations, labels = cells.shape
        if name == "BAYES":
            terms = _dirichlet_terms(cells, totals, prior, labels * prior)
        elif name == "BDeu":
            terms = _dirichlet_terms(cells, totals, 1 / cells.size, 1 / configurations)
        else:
            with np.errstate(invalid="ignore"):
                terms = cells * log(probabilities(cells, totals))
        score = total(np.append(score, row_totals(terms)))
        score -= _penalty(name, configurations, labels, rows)
    return score


def probabilities(cells: Floats, totals: Floats) -> Floats:
    return cells / np.where(totals == 0, 1, totals)[:, None]


def _dirichlet_terms(cells: Floats, totals: Floats, prior: float, whole_prior: float) -> Floats:
    """A row for each configuration."""
    labels = cells.shape[1]
    terms = np.zeros((len(cells), labels + 3))
    terms[:, :labels], terms[:, labels] = log_gamma(cells), -log_gamma(totals)
    if prior:
        terms[:, labels + 1 :] = _prior_terms(prior, whole_prior, labels)
    return terms


@functools.lru_cache
def _prior_terms(prior: float, whole_prior: float, labels: int) -> Floats:
    return log_gamma([prior, whole_prior]) * [-labels, 1]


def _penalty(name: ScoreName, configurations: int, labels: int, rows: float) -> float:
    if name == "MDL":
        return 0.5 * configurations * (labels - 1) * float(log(rows))
    return configurations * (labels - 1) if name == "AIC" else 0
