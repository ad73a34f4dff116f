"""How well a node's parents explain it.

Most scores rate an arc and its reverse alike, so rounding picks the direction. The terms are
therefore added in WEKA's order.
"""

from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from wekalike.plugin import Floats
from wekalike.plugin.java import log, row_totals, total

ScoreName: TypeAlias = Literal["BAYES", "BDeu", "MDL", "ENTROPY", "AIC"]
SCORE_NAMES: tuple[ScoreName, ...] = get_args(ScoreName)


def node_score(name: ScoreName, counts: Floats, rows: float) -> float:
    """The score that searches use. `counts` has a row per configuration."""
    configurations, labels = counts.shape
    if name in ("BAYES", "BDeu"):
        prior, whole = (0.5, labels / 2) if name == "BAYES" else (1 / counts.size, 1 / len(counts))
        cells = counts + prior
        return _dirichlet_score(cells, row_totals(cells), prior, whole)
    occupied, _ = places = counts.nonzero()
    cells = counts[places]
    fit = total(cells * log(cells / row_totals(counts)[occupied]))
    return fit - _penalty(name, configurations, labels, rows)


def printed_score(
    name: ScoreName, tables: list[tuple[Floats, Floats]], prior: float, rows: float
) -> float:
    """WEKA's score of a whole network, from each node's cells and totals, prior included."""
    score = 0.0
    for cells, totals in tables:
        configurations, labels = cells.shape
        if name == "BAYES":
            score = _dirichlet_score(cells, totals, prior, labels * prior, score)
        elif name == "BDeu":
            score = _dirichlet_score(cells, totals, 1 / cells.size, 1 / configurations, score)
        else:
            with np.errstate(invalid="ignore"):
                terms = cells * log(probabilities(cells, totals))
            score = total(np.append(score, terms)) - _penalty(name, configurations, labels, rows)
    return score


def probabilities(cells: Floats, totals: Floats) -> Floats:
    return cells / np.where(totals == 0, 1, totals)[:, None]


def _dirichlet_score(
    cells: Floats, totals: Floats, prior: float, whole_prior: float, start: float = 0
) -> float:
    labels = cells.shape[1]
    terms = np.empty((len(cells), labels + 3))
    terms[:, :labels], terms[:, labels], terms[:, labels + 1 :] = (
        cells,
        totals,
        (prior, whole_prior),
    )
    terms = _log_gamma(terms) * [*[1] * labels, -1, -labels, 1]
    if prior == 0:
        terms[:, labels + 1 :] = 0
    with np.errstate(invalid="ignore"):
        return total(np.append(start, terms))


def _penalty(name: ScoreName, configurations: int, labels: int, rows: float) -> float:
    if name == "MDL":
        return 0.5 * configurations * (labels - 1) * float(log(rows))
    return configurations * (labels - 1) if name == "AIC" else 0


def _log_gamma(values: ArrayLike) -> Floats:
    """SciPy's, but values below 2 are raised one step at a time, which gives WEKA's last bit."""
    from scipy.special import gammaln

    raised = np.array(values, dtype=np.float64)
    is_low = raised < 2
    low, factors = raised[is_low], np.ones(np.count_nonzero(is_low))
    with np.errstate(divide="ignore"):
        for _ in range(2):
            factors /= np.where(low < 2, low, 1)
            low += low < 2
    raised[is_low] = low
    result: Floats = gammaln(raised)
    result[is_low] += np.where(np.isinf(factors), np.nan, log(factors))
    return result
