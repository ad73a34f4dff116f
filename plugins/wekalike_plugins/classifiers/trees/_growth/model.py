"""What the models and options of REPTree and RandomTree have in common."""

import functools
from typing import Annotated, ClassVar

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Model, Option
from wekalike.plugin.java import nonzero_num, num
from wekalike_plugins.common.tree import PredictionRule, Tree, Visit, graph_statements, tree_text

_NOISE = 1e-9
"""A figure below this share of the largest of its kind may be a rounded 0."""

VarianceShare = Annotated[
    float,
    Option("-V", "With a numeric class, stop below this share of the variance at the root."),
]


class GrownTreeModel(Model):
    """Subclasses say what a leaf prints and how leaves predict."""

    graph_name: ClassVar[str]
    leaf_shape: ClassVar[str]

    tree: Tree
    decimal_places: int

    @property
    def rule(self) -> PredictionRule:
        raise NotImplementedError

    @property
    def means_and_variances(self) -> tuple[Floats, Floats]:
        """Those that the leaves print, for a numeric class."""
        raise NotImplementedError

    def leaf_text(self, header: Header, node: int) -> str:
        raise NotImplementedError

    def distribution(self, data: Dataset) -> Floats:
        return self.tree.distribution(data, self.rule)

    def add_distribution(self, data: Dataset, totals: Floats) -> None:
        self.tree.add_distribution(data, totals, self.rule)

    def graph(self, header: Header) -> str:
        def ending(visit: Visit) -> str:
            return self.leaf_shape if visit.is_leaf else ""

        statements = graph_statements(
            self.tree,
            header,
            lambda visit: self.leaf_text(header, visit.node),
            self.decimal_places,
            ending=ending,
            numbered=True,
        )
        return f"digraph {self.graph_name} {{\nedge [style=bold]\n{statements}\n}}\n"

    def validate(self, header: Header) -> None:
        self.tree.validate(header)
        if not 0 <= self.decimal_places <= 1000:
            raise ValueError("the number of decimal places is out of range")

    def mean_text(self, mean: float) -> str:
        return nonzero_num(mean, self.decimal_places, negligible=self._negligible[0])

    def pair_text(self, header: Header, weight: float, error: float) -> str:
        negligible = np.inf if header.classes else self._negligible[1]
        error_text = nonzero_num(error, self.decimal_places, negligible=negligible)
        return f"{num(weight, self.decimal_places)}/{error_text}"

    @functools.cached_property
    def _negligible(self) -> tuple[float, float]:
        """The mean and the variance that still print as 0.

        A variance only informs, and gets more digits if the decimals are too few for the class.
        """
        means, variances = self.means_and_variances
        mean, variance = np.abs(means).max(), np.ptp(means) ** 2 / 4 + variances.max()
        is_small = num(variance, self.decimal_places) == "0"
        return _NOISE * mean, max(_NOISE * variance, (1e-7 * mean) ** 2) if is_small else np.inf

    def tree_and_size(self, header: Header) -> str:
        """The branches and the size."""
        branches = tree_text(
            self.tree, header, lambda visit: self.leaf_text(header, visit.node), self.decimal_places
        )
        return f"{branches}\n\nSize of the tree : {self.tree.size}"


def check_spreads(spreads: Floats | None, tree: Tree, header: Header) -> None:
    """RandomTree keeps a weight and a variance for each node, if the class is numeric."""
    shape = None if spreads is None else spreads.shape
    if shape != (None if header.classes else (tree.size, 2)):
        raise ValueError("the figures of the leaves do not fit the tree")
