"""From a data set to boosted trees."""

import math
from typing import NamedTuple

import numpy as np

from wekalike.plugin import Array, Dataset, Floats, Ints, Random, report_progress, require_memory
from wekalike.plugin.java import log, total
from wekalike_plugins.classifiers.trees._gradient_boosting.binning import BinnedData, binned
from wekalike_plugins.classifiers.trees._gradient_boosting.booster import Booster
from wekalike_plugins.classifiers.trees._gradient_boosting.model import BoostedTrees
from wekalike_plugins.common.tree import NodeKind, Tree

_ROUNDS_PER_LOOK = 10
_BYTES_PER_BIN, _BYTES_PER_NODE, _BYTES_PER_SCORE = 16, 100, 16


class BoostingSettings(NamedTuple):
    rounds: int
    rate: float
    most_leaves: int
    least_hessian: float
    ridge: float
    row_share: float
    attribute_share: float
    most_bins: int
    random_cuts: bool
    held_out_share: float
    patience: int


def boosted_trees(data: Dataset, settings: BoostingSettings, random: Random) -> BoostedTrees:
    """All weights must be above 0."""
    training_rows = len(data) - int(settings.held_out_share * len(data))
    if training_rows < len(data):
        data = data.take(_held_out_last(data, len(data) - training_rows, random))
    weights = data.weights / (total(data.weights) / len(data))
    labels, offset, scale = np.empty(0, dtype=np.intp), 0.0, 1.0
    if data.header.classes:
        labels, classes = np.unique(data.y, return_inverse=True)
        targets, starts = classes.astype(np.float64), _log_priors(classes, weights)
    else:
        offset, scale = _mean_and_deviation(data.targets, weights)
        targets, starts = (data.targets - offset) / scale, np.zeros(1)

    table = binned(data, settings.most_bins)
    leaves = min(settings.most_leaves, len(data))
    per_output = _BYTES_PER_SCORE * len(data) + _BYTES_PER_NODE * 2 * leaves * settings.rounds
    require_memory(
        _BYTES_PER_BIN * leaves * len(table.thresholds) + len(starts) * per_output,
        f"{settings.rounds * len(starts):,} trees of {leaves:,} leaves",
    )
    booster = Booster(
        table,
        targets,
        weights,
        len(labels),
        starts,
        training_rows,
        settings,
        random.next_int(),
    )
    can_learn = len(labels) != 1 and len(table.attributes) > 0
    rounds = _boost(booster, settings, stops_early=training_rows < len(data)) if can_learn else 0
    nodes, sizes = booster.trees()
    sizes = sizes[: rounds * len(starts)]
    roots = np.cumsum(sizes) - sizes
    return BoostedTrees(
        nodes=_as_tree(nodes[: sizes.sum()], np.repeat(roots, sizes), table, scale),
        roots=roots.reshape(rounds, len(starts)),
        starts=starts + offset,
        labels=labels.astype(np.intp),
    )


def _held_out_last(data: Dataset, count: int, random: Random) -> Ints:
    """The rows, with an even draw from each class at the end."""
    order = random.permutation(len(data))
    if data.header.classes:
        order = order[np.argsort(data.y[order], kind="stable")]
    drawn = (2 * np.arange(count) + 1) * len(data) // (2 * count)
    return np.concatenate([np.sort(np.delete(order, drawn)), order[drawn]])


def _log_priors(classes: Ints, weights: Floats) -> Floats:
    logs = log(np.bincount(classes, weights).astype(np.float64))
    return logs[1:] - logs[0] if len(logs) == 2 else logs


def _mean_and_deviation(values: Floats, weights: Floats) -> tuple[float, float]:
    """The weights have a mean of 1. A constant gets a deviation of 1."""
    mean = values[0] + total(weights * (values - values[0]) / len(values))
    reach = float(np.abs(values - mean).max())
    if reach == 0:
        return mean, 1.0
    return mean, reach * math.sqrt(
        total(weights * np.square((values - mean) / reach)) / len(values)
    )


def _boost(booster: Booster, settings: BoostingSettings, *, stops_early: bool) -> int:
    """Return the number of rounds to keep."""
    done, best_rounds, best_loss = 0, 0, math.inf
    while done < settings.rounds and done - best_rounds < settings.patience:
        step = min(_ROUNDS_PER_LOOK, settings.rounds - done)
        booster.boost(step)
        done += step
        report_progress(done / settings.rounds)
        if not stops_early:
            best_rounds = done
        elif (loss := booster.held_out_loss()) < best_loss:
            best_rounds, best_loss = done, loss
    return best_rounds


def _as_tree(nodes: Array, roots: Ints, table: BinnedData, scale: float) -> Tree:
    """`roots` has each node's root. A missing value sends its whole row down one branch."""
    is_leaf = nodes["attribute"] < 0
    tests = nodes[~is_leaf]
    firsts = tests["first_child"] + roots[~is_leaf]

    def by_node(of_tests: Array, dtype: type) -> Array:
        values: Array = np.zeros(len(nodes), dtype)
        values[~is_leaf] = of_tests
        return values

    shares = np.ones(len(nodes))
    shares[firsts + tests["missing_goes_first"]] = 0
    kinds = np.where(table.is_nominal[tests["attribute"]], NodeKind.ONE_LABEL, NodeKind.AT_MOST)
    bins = table.starts[tests["attribute"]] + tests["bin"]
    return Tree(
        kinds=by_node(kinds, np.uint8),
        attributes=by_node(table.attributes[tests["attribute"]], np.int32),
        thresholds=by_node(table.thresholds[bins], np.float64),
        first_children=by_node(firsts, np.int32),
        shares=shares,
        entry_starts=np.append(0, np.cumsum(is_leaf)).astype(np.int32),
        entry_classes=np.zeros(np.count_nonzero(is_leaf), dtype=np.int32),
        entry_weights=scale * nodes["value"][is_leaf],
    )
