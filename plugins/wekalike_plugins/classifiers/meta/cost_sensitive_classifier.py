"""Making any scheme mind what its mistakes cost."""

import functools
import math
from pathlib import Path
from typing import Annotated

import numpy as np

from wekalike.plugin import (
    FILE,
    Base,
    DataError,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Option,
    OptionError,
    Random,
    Seed,
    default_scheme,
)
from wekalike.plugin.ensembles import (
    Bootstrap,
    WrappedModel,
    Wrapper,
    data_seeded_random,
    resampled_by_weight,
)
from wekalike.plugin.evaluation import CostMatrix
from wekalike.plugin.java import EPSILON, java_text, parse_double, row_totals, total
from wekalike.plugin.options import text_codec


def _parse_matrix(text: str) -> list[list[float]]:
    rows = [row.replace(",", " ").split() for row in text.strip().strip("[]").split(";")]
    cells = [[cost for word in row if (cost := parse_double(word)) is not None] for row in rows]
    if {*map(len, rows), *map(len, cells)} != {len(rows)}:
        raise OptionError(f"{text!r} is not a square matrix of numbers such as [0 1; 5 0]")
    return cells


def _tidy_matrix(text: str) -> str:
    return "[" + "; ".join(" ".join(map(java_text, row)) for row in _parse_matrix(text)) + "]"


class CostSensitiveModel(WrappedModel):
    member: Fitted
    costs: Floats  # by actual and predicted class
    minimises_expected_cost: bool

    @property
    def wrapped(self) -> Fitted:
        return self.member

    def distribution(self, data: Dataset) -> Floats:
        chances = self.member.raw_distribution(data)
        if not self.minimises_expected_cost:
            return chances
        by_actual = (chances[:, [actual]] * row for actual, row in enumerate(self.costs))
        cheapest = functools.reduce(np.add, by_actual).argmin(axis=1)
        return np.asarray(np.arange(len(self.costs)) == cheapest[:, None], dtype=np.float64)

    def describe(self, header: Header) -> str:
        method = "reweighted training instances"
        if self.minimises_expected_cost:
            method = "minimized expected misclasification cost"  # WEKA's spelling
        matrix = CostMatrix(tuple(map(tuple, self.costs.tolist())))
        return (
            f"CostSensitiveClassifier using {method}\n\n{self.member.trained_scheme.spec()}"
            f"\n\nClassifier Model\n{self.member}\n\nCost Matrix\n{matrix}"
        )

    def validate(self, header: Header) -> None:
        super().validate(header)
        if self.costs.shape != (len(header.classes),) * 2:
            raise ValueError("the costs do not fit the class")


class CostSensitiveClassifier(Wrapper):
    """Reweights the training rows by cost, or predicts the class of least expected cost.

    Give the costs inline, in a file, or in a folder as RELATION.cost (by default the current one).

    Learnt figures
    --------------
    `fitted.model.member` is the fitted base, and `fitted.model.costs` the costs, with a row for
    each actual class.

    References
    ----------
    Kai Ming Ting (2002), An Instance-Weighting Method to Induce Cost-Sensitive Trees.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import CostSensitiveClassifier
    >>> vote = wekalike.load_dataset("vote")
    >>> fitted = CostSensitiveClassifier(cost_matrix="[0 1; 5 0]").fit(vote)
    >>> str(fitted.predict_labels(vote)[0])
    'republican'
    """

    checked_with = '-cost-matrix "[0 1 2; 5 0 1; 1 3 0]"'

    cost_matrix: Annotated[
        str | None,
        Option(
            "-cost-matrix",
            "The costs, one row per actual class: [0 1; 5 0].",
            codec=text_codec("MATRIX", _tidy_matrix),
        ),
    ] = None
    cost_file: Annotated[str | None, Option("-C", "A file of costs.", codec=FILE)] = None
    cost_folder: Annotated[
        str | None, Option("-N", "The folder that holds RELATION.cost.", codec=FILE)
    ] = None
    minimise_expected_cost: Annotated[
        bool, Option("-M", "Predict the cheapest class instead of reweighting.")
    ] = False
    seed: Seed = 1
    base: Base = default_scheme("weka.classifiers.rules.ZeroR")

    def capabilities(self) -> Handles:
        refused = Handles.NUMERIC_CLASS | Handles.DATE_CLASS | Handles.UNLABELLED_ROWS
        return super().capabilities() & ~refused

    def train(self, data: Dataset) -> CostSensitiveModel:
        costs = self._costs(data.header)
        if self.minimise_expected_cost:
            data = resampled_by_weight(data, self.base, data_seeded_random(data, self.seed))
        else:
            data = _reweighted(data, costs)
            if Handles.WEIGHTS not in self.base.capabilities():
                data = Bootstrap(data).copies(Random(self.seed))
        return CostSensitiveModel(
            member=self.base.fit(data),
            costs=costs,
            minimises_expected_cost=self.minimise_expected_cost,
        )

    def _costs(self, header: Header) -> Floats:
        if self.cost_matrix:
            matrix = CostMatrix(tuple(map(tuple, _parse_matrix(self.cost_matrix))))
        else:
            path = Path(self.cost_file or Path(self.cost_folder or ".", f"{header.relation}.cost"))
            if not path.is_file():
                raise OptionError(
                    f"There is no cost file {path}. Give CostSensitiveClassifier one with -C, "
                    'or the costs themselves with -cost-matrix "[0 1; 5 0]".'
                )
            matrix = CostMatrix.read(path, header.outputs)
        matrix.check_fits(header)
        cells = [cell for row in matrix.cells for cell in row]
        if not all(isinstance(cell, float) and math.isfinite(cell) for cell in cells):
            raise OptionError("CostSensitiveClassifier needs costs that are plain numbers.")
        return np.array(matrix.cells)


def _reweighted(data: Dataset, costs: Floats) -> Dataset:
    diagonal = np.diagonal(costs)
    if (np.abs(diagonal) >= EPSILON).any():
        costs = costs - diagonal[:, None]  # By row, which leaves the best decision as it was.
    if (costs < -EPSILON).any():
        raise OptionError("No mistake may cost less than the right answer, unless -M is given.")
    class_costs = row_totals(costs)
    class_weights = np.bincount(data.y, data.weights, len(costs))
    expected = total(class_costs * class_weights)
    if not expected > 0:
        raise DataError("No mistake on these rows costs anything, so they cannot be reweighted.")
    factors = class_costs * total(class_weights) / expected
    return data.with_weights(data.weights * factors[data.y])
