"""What RandomForest learns, predicts and prints."""

import functools
import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from wekalike.plugin import Dataset, Fitted, Floats, Header, Inputs, Random
from wekalike.plugin.ensembles import normalised
from wekalike.plugin.java import nonzero_num, num, weka_order
from wekalike_plugins.classifiers.meta.bagging import Bagged
from wekalike_plugins.classifiers.trees._growth.batch import TreeBatch
from wekalike_plugins.classifiers.trees.random_tree import RandomTree
from wekalike_plugins.common.tree import PredictionRule, add_distributions

_IMPORTANCE_TITLE = (
    "Attribute importance based on average impurity decrease "
    "(and number of nodes using that attribute)"
)


class ForestModel(Bagged):
    base: RandomTree
    header: Header
    groves: tuple[TreeBatch, ...]
    stand_ins: tuple[Fitted, ...]  # ZeroR in place of the trees, if the class is the only attribute
    print_importance: bool

    @property
    def size(self) -> int:
        return len(self.stand_ins) or sum(len(batch.roots) for batch in self.groves)

    @functools.cached_property
    def members(self) -> tuple[Fitted, ...]:
        """Each tree as RandomTree would have given it."""
        base, header = self.base, self.header
        trees = (tree for batch in self.groves for tree in batch.trees())
        return self.stand_ins or tuple(
            Fitted(scheme=base.with_seed(seed), header=header, model=base.model_of(*tree, header))
            for tree, seed in zip(trees, member_seeds(base, self.size), strict=True)
        )

    def inputs(self, header: Header) -> Inputs:
        return Inputs(header)  # Asking the members would build them.

    def distributions_by_size(self, data: Dataset, sizes: Sequence[int]) -> Iterator[Floats]:
        totals = np.zeros((len(data), data.header.outputs))
        for number, (added, size) in enumerate(itertools.pairwise((0, *sizes))):
            self._add_trees(added, size, data, totals)
            if self.stand_ins or np.isnan(totals).any():  # Not every tree gives a number.
                yield from super().distributions_by_size(data, sizes[number:])
                return
            yield normalised(totals) if data.header.classes else totals / size

    def importance(self) -> tuple[Floats, Floats]:
        """By attribute: the mean gain of the splits on it, and their number."""
        totals = np.zeros((len(self.header.attributes), 2))
        for batch in self.groves:
            np.add.at(totals, batch.split_totals[:, 0].astype(np.intp), batch.split_totals[:, 1:])
        gains, splits = totals.T
        return gains / np.maximum(splits, 1), splits

    def describe(self, header: Header) -> str:
        text = f"RandomForest\n\n{super().describe(header)}"
        if self.print_importance:
            text += f"\n\n{_IMPORTANCE_TITLE}\n\n{''.join(self._importance_lines())}"
        return text

    def validate(self, header: Header) -> None:
        if self.header.difference_from(header) or (self.stand_ins and self.groves):
            raise ValueError("the forest does not fit its header")
        for batch in self.groves:
            batch.validate(header)
        if not self.groves:  # Otherwise, asking the members would build them.
            super().validate(header)

    def _add_trees(self, start: int, end: int, data: Dataset, totals: Floats) -> None:
        trees = []
        for batch in self.groves:
            if roots := batch.roots[max(start, 0) : max(end, 0)]:
                trees.append((batch.nodes, roots))
            start -= len(batch.roots)
            end -= len(batch.roots)
        rule = PredictionRule(empty_abstains=self.base.allow_unclassified)
        add_distributions(trees, data, rule, totals)

    def _importance_lines(self) -> Iterator[str]:
        scores, splits = self.importance()
        # The class is sorted too, since it affects the order of equal scores.
        for index in weka_order(scores)[::-1]:
            if index != self.header.class_index:
                score = nonzero_num(scores[index], self.base.decimal_places, width=10)
                yield f"{score} ({num(splits[index], 0, width=6)})  {self.header.names[index]}\n"


def member_seeds(base: RandomTree, count: int) -> list[int]:
    """As Bagging draws them. The base has the forest's own seed."""
    random = Random(base.seed)
    return [random.next_int() for _ in range(count)]
