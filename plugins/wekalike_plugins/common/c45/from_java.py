"""The tests, class counts and options of the C4.5 trees that WEKA saved."""

from typing import Any

import numpy as np

from wekalike.plugin import Floats, Header
from wekalike.plugin.from_java import JavaObject, options_of
from wekalike.plugin.java import clearly_greater
from wekalike_plugins.common.tree import NodeKind

_EACH_LABEL = {"weka.classifiers.trees.j48.C45Split", "weka.classifiers.trees.lmt.ResidualSplit"}
_ONE_LABEL = "weka.classifiers.trees.j48.BinC45Split"


def c45_options(saved: JavaObject) -> dict[str, Any]:
    """Of J48 and PART, without those that the chosen kind of pruning did not use."""
    options = options_of(
        saved,
        unpruned="m_unpruned",
        reduced_error_pruning="m_reducedErrorPruning",
        binary_splits="m_binarySplits",
        keep_midpoints="m_doNotMakeSplitPointActualValue",
        min_weight="m_minNumObj",
    )
    if saved["m_reducedErrorPruning"]:
        options |= {"folds": saved["m_numFolds"], "holdout_seed": saved["m_Seed"]}
    elif not saved["m_unpruned"]:
        options["confidence"] = saved["m_CF"]
    return options | {"no_cut_penalty": not saved.get("m_useMDLcorrection", True)}


def split_test(split: JavaObject, header: Header) -> tuple[NodeKind, int, float]:
    """The kind, attribute and threshold."""
    if split.name not in (*_EACH_LABEL, _ONE_LABEL):
        raise split.not_covered("as the test of a node")
    position = split["m_attIndex"]
    attribute = header.attributes[position]
    if not attribute.is_nominal:
        return NodeKind.AT_MOST, position, split["m_splitPoint"]
    if split.name == _ONE_LABEL:
        return NodeKind.ONE_LABEL, position, split["m_splitPoint"]
    return NodeKind.EACH_LABEL, position, len(attribute.labels)


class Counts:
    """The weights of a node's training rows, by branch and class. A leaf has one branch."""

    def __init__(self, node: JavaObject) -> None:
        saved = node["m_localModel"]["m_distribution"]
        self.total: float = saved["totaL"]
        self.by_class: Floats = saved["m_perClass"]
        self._by_branch: list[float] = saved["m_perBag"].tolist()
        self._table: list[Floats] = saved["m_perClassPerBag"]

    @property
    def shares(self) -> list[float]:
        return [weight / self.total for weight in self._by_branch]

    def shown(self, branch: int) -> tuple[int, float, float]:
        """The class, weight and errors that the text gives for a branch."""
        weight, own = self._by_branch[branch], self._table[branch]
        weights = own if clearly_greater(weight, 0) else self.by_class
        label, largest = 0, 0.0
        for candidate in np.flatnonzero(weights).tolist():
            if clearly_greater(weights[candidate], largest):
                label, largest = candidate, weights[candidate]
        return label, weight, weight - own[label]
