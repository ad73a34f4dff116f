"""Model trees."""

from typing import Annotated

import numpy as np

from wekalike.plugin import Dataset, Floats, Header, Ints, Model, Option, OptionError
from wekalike.plugin.java import escape
from wekalike.plugin.options import BatchSize
from wekalike_plugins.common.m5.learner import M5, TrainingSet
from wekalike_plugins.common.m5.model import LeafModels
from wekalike_plugins.common.preparation import Preparation
from wekalike_plugins.common.tree import NodeKind, Tree, depth_first


class ModelTree(Model):
    preparation: Preparation
    tree: Tree  # over the prepared attributes
    leaf_numbers: Ints  # by node: its place in `models`, or 0 for a split
    models: LeafModels

    def distribution(self, data: Dataset) -> Floats:
        prepared = self.preparation.transform(data)
        return self.models.predict(prepared, self.leaf_numbers[self.tree.reached(prepared)])

    def describe(self, header: Header) -> str:
        prepared, models = self.preparation.output(header), self.models
        parts = [
            f"M5 {models.kind} tree:\n",
            "(using smoothed linear models)\n" * models.is_smoothed,
        ]
        for visit in depth_first(self.tree):
            if visit.parent >= 0:
                name = prepared.names[self.tree.attributes[visit.parent]]
                outcome = f"{('<=', '> ')[visit.branch]} {self._threshold(visit.parent)}"
                parts.append(f"{'|   ' * (visit.depth - 1)}{name} {outcome} : ")
            number = self.leaf_numbers[visit.node]
            parts.append(f"LM{number + 1} ({models.fit_text(number)})\n" if visit.is_leaf else "\n")
        for number in range(len(models)):
            parts.append(f"\nLM num: {number + 1}{models.equation(number, prepared)}\n")
        return "".join(parts) + f"\nNumber of Rules : {len(models)}"

    def graph(self, header: Header) -> str:
        names, numbers, lines = self.preparation.output(header).names, {}, ["digraph M5Tree {"]
        for visit in depth_first(self.tree):
            numbers[visit.node] = visit.number
            if visit.parent >= 0:
                outcome = ("<=", ">")[visit.branch] + self._threshold(visit.parent)
                lines.append(f'N{numbers[visit.parent]}->N{visit.number} [label="{outcome}"]')
            if visit.is_leaf:
                leaf = self.leaf_numbers[visit.node]
                label = f'"LM {leaf + 1} ({self.models.fit_text(leaf)})" shape=box style=filled '
            else:
                label = f'"{escape(names[self.tree.attributes[visit.node]])}"'
            lines.append(f"N{visit.number} [label={label}]")
        return "\n".join(lines) + "\n}\n"

    def measures(self, header: Header) -> dict[str, float]:
        return {"NumRules": len(self.models)}

    def validate(self, header: Header) -> None:
        prepared, numbers = self.preparation.output(header), self.leaf_numbers
        self.tree.validate(prepared)
        self.models.validate(prepared)
        if (
            self.tree.neighbours is None
            or numbers.shape != (self.tree.size,)
            or not ((numbers >= 0) & (numbers < len(self.models))).all()
        ):
            raise ValueError("the linear models do not fit the tree")

    def _threshold(self, node: int) -> str:
        assert self.tree.neighbours is not None
        return self.models.threshold_text(self.tree.thresholds[node], self.tree.neighbours[node])


class M5P(M5):
    """A decision tree with a linear regression in each leaf.

    Splits reduce the spread of the class. A node becomes a leaf if its own regression does as well
    as its subtree, and each leaf's model is then blended with those above it. Labels become
    indicators, ordered by their mean class, and missing values are filled in.

    Learnt figures
    --------------
    `NumRules` is the number of leaves. `fitted.model.models` has their `intercepts`, and their
    `slopes` for the prepared attributes that `features` lists.

    References
    ----------
    Quinlan (1992), Learning with Continuous Classes.

    Wang and Witten (1997), Inducing Model Trees for Continuous Classes.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import M5P
    >>> M5P().fit(wekalike.load_dataset("cpu")).measures()
    {'NumRules': 5}
    """

    batch_size: BatchSize = "100"
    save_rows: Annotated[bool, Option("-L", "Not built: add the training rows to the graph.")] = (
        False
    )

    def __post_init__(self) -> None:
        if self.save_rows:
            raise OptionError("M5P -L is not built. Omit it: it changes no prediction.")

    def train(self, data: Dataset) -> ModelTree:
        rows = TrainingSet(self, data)
        grown = rows.grow(rows.shuffled_rows)
        leaves, size = grown.leaves(), len(grown.counts)
        numbers, attributes = np.zeros(size, dtype=np.intp), np.zeros(size, dtype=np.int32)
        numbers[leaves], splits = np.arange(len(leaves)), grown.first_children > 0
        attributes[splits] = rows.features[grown.columns[splits]]
        tree = Tree(
            kinds=np.where(splits, NodeKind.AT_MOST, NodeKind.LEAF).astype(np.uint8),
            attributes=attributes,
            thresholds=grown.thresholds,
            first_children=grown.first_children,
            shares=grown.counts / grown.counts[grown.parents()],
            entry_starts=np.zeros(size + 1, dtype=np.int32),
            entry_classes=np.empty(0, dtype=np.int32),
            entry_weights=np.empty(0),
            neighbours=grown.neighbours,
        )
        models = rows.leaf_models(
            rows.coefficients(grown, leaves),
            grown.counts[leaves],
            100 * grown.errors[leaves] / (grown.spread or np.nan),
        )
        return ModelTree(
            preparation=rows.preparation, tree=tree, leaf_numbers=numbers, models=models
        )
