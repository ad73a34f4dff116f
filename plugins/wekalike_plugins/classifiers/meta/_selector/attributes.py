"""Describing a data set by the size of the trees that grow on it."""

from statistics import fmean
from typing import TypeAlias

from wekalike.plugin import Classifier, DataError, Dataset, Random, parallel_map
from wekalike.plugin.ensembles import fit_for_labels, resampled_by_weight
from wekalike.plugin.evaluation import Split, cross_validation_splits
from wekalike.plugin.roles import learn_encoding
from wekalike_plugins.classifiers.trees.j48 import J48
from wekalike_plugins.classifiers.trees.lmt import LMT

MetaAttributes: TypeAlias = dict[str, float]

FOLDS = 10
ATTRIBUTE_NAMES = (
    "C45PrunedLeaves",
    "C45PrunedNodes",
    "C45UnprunedLeaves",
    "C45UnprunedNodes",
    "LMTLeaves",
    "LMTNodes",
    "LeafPruningRatio",
    "NodePruningRatio",
    "Rows",
    "Features",
)


def meta_attributes(data: Dataset, seed: int = 1) -> MetaAttributes:
    """The ten meta-attributes of the rows that have a class, by name.

    The C4.5 counts are means over the training folds that WEKA draws with `-x 10 -s seed`. LMT is
    grown once, on all rows. Nodes include leaves. Columns with roles are encoded first.
    """
    if (data := data.with_default_class()).header.needs_encoding:
        _, data = learn_encoding(data)
    data = J48().admit(data).labelled()
    if len(data) < FOLDS:
        raise DataError(
            f"The meta-attributes need {FOLDS} or more rows with a known class, "
            f"and there are {len(data)}."
        )
    splits = cross_validation_splits(data, FOLDS, Random(seed))
    leaves, nodes = _mean_size(J48(), data, splits)
    unpruned_leaves, unpruned_nodes = _mean_size(J48(unpruned=True), data, splits)
    logistic = LMT().fit(resampled_by_weight(data, LMT(), Random(seed))).measures()
    values = (
        leaves,
        nodes,
        unpruned_leaves,
        unpruned_nodes,
        logistic["NumLeaves"],
        logistic["TreeSize"],
        leaves / unpruned_leaves,
        nodes / unpruned_nodes,
        len(data),
        len(data.header.features),
    )
    return named(values)


def named(values: tuple[float, ...]) -> MetaAttributes:
    return dict(zip(ATTRIBUTE_NAMES, values, strict=True))


def _mean_size(scheme: Classifier, data: Dataset, splits: list[Split]) -> tuple[float, float]:
    fitted = parallel_map(lambda split: fit_for_labels(scheme, data.take(split.train)), splits)
    sizes = [each.measures() for each in fitted]
    return fmean(size["NumLeaves"] for size in sizes), fmean(size["TreeSize"] for size in sizes)
