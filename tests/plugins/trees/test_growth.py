"""Every fast way to grow REPTree and RandomTree gives the tree of the plain way."""

import math

import numpy as np
import pytest

from wekalike.plugin import Attribute, Classifier, Dataset, Header, SparseCells
from wekalike.plugin.ensembles import data_seeded_random
from wekalike.plugin.java import log, total, weka_order
from wekalike_plugins.common.ranks import encoding
from wekalike_plugins.common.tree import depth_first

# Each kind of column has its own path: few ranks, bins, skipped zeros, few and many labels.
COLUMNS = {
    "binary": lambda chance, rows: chance.integers(2, size=rows),
    "few": lambda chance, rows: chance.integers(12, size=rows),
    "tied": lambda chance, rows: chance.integers(90, size=rows),
    "distinct": lambda chance, rows: chance.normal(size=rows),
    "zeros": lambda chance, rows: chance.random(rows) * (chance.random(rows) < 0.3),
    "constant": lambda chance, rows: np.ones(rows),
    "labels 2": lambda chance, rows: chance.integers(2, size=rows),
    "labels 5": lambda chance, rows: chance.integers(5, size=rows),
    "labels 70": lambda chance, rows: chance.integers(70, size=rows) * (chance.random(rows) < 0.02),
}


def labelled(name, count):
    return Attribute.nominal(name, map(str, range(count)))


def generated(rows, classes, *, weights=(1,), missing=0.0):
    chance = np.random.default_rng(rows + classes)
    cells = np.column_stack([draw(chance, rows) for draw in COLUMNS.values()]).astype(float)
    signal = cells @ [1, 0.2, 0.02, 1, 2, 0, 0.7, 0.3, 0] + chance.normal(0, 0.4, rows)
    cells[chance.random(cells.shape) < missing] = np.nan
    attributes = [
        labelled(name, int(name.split()[1])) if " " in name else Attribute(name) for name in COLUMNS
    ]
    header = Header("generated", (*attributes, labelled("class", classes)), len(attributes))
    targets = signal.argsort().argsort() * classes // rows
    return Dataset(header, np.column_stack([cells, targets]), chance.choice(weights, rows))


def in_wekas_order(data):
    """The same rows, from a table with a missing cell, which rules out counting."""
    cells = np.vstack([data.values, np.full(len(data.columns), np.nan)])
    return Dataset(data.header, cells).take(slice(-1), data.weights)


def arrays_of(spec, data):
    tree = Classifier.from_spec(spec).fit(data).model.tree
    return {name: array.tobytes() for name, array in vars(tree).items()}


@pytest.mark.parametrize("spec", ["RandomTree", "RandomTree -K 1", "RandomTree -K 9 -B", "REPTree"])
@pytest.mark.parametrize("classes", [2, 3, 4, 7, 40])
@pytest.mark.parametrize(
    ("rows", "weights"), [(60, [1]), (900, [1, 2, 3]), (900, [1, 200]), (5000, [1])]
)
def test_counting_gives_the_ordered_tree(spec, classes, rows, weights):
    data = generated(rows, classes, weights=weights)
    assert arrays_of(spec, data) == arrays_of(spec, in_wekas_order(data))


def test_counting_gives_the_ordered_tree_with_ranks_beyond_16_bits():
    data, spec = generated(70_000, 3), "RandomTree -K 5 -depth 6"
    assert arrays_of(spec, data) == arrays_of(spec, in_wekas_order(data))


def test_values_that_were_not_kept_are_read_from_the_table_or_made_later():
    lean, full = (generated(70_000, 3).select([3, 9]).take(slice(2000)) for _ in range(2))
    first_j48 = Classifier.from_spec("J48").fit(full).describe()
    for spec in ("RandomTree", "DecisionStump", "REPTree"):
        scheme = Classifier.from_spec(spec)
        assert scheme.fit(lean).describe() == scheme.fit(full).describe()
    assert Classifier.from_spec("J48").fit(lean).describe() == first_j48


@pytest.mark.parametrize("spec", ["RandomTree", "REPTree -P"])
@pytest.mark.parametrize("missing", [0, 0.03])
def test_sparse_ranks_give_the_dense_tree(spec, missing, monkeypatch):
    dense = generated(400, 3, missing=missing)
    cells = dense.values.copy()
    cells[np.arange(400) % 5 > 0, 1:5] = 0
    dense = Dataset(dense.header, cells)
    monkeypatch.setattr(encoding, "_FEW_CELLS", 0)
    as_dense = np.zeros(400, dtype=bool)  # Sparse text would seed the tree differently.
    sparse = Dataset(dense.header, SparseCells.from_dense(cells), sparse_rows=as_dense)
    bag = np.random.default_rng(1).integers(400, size=400)
    assert arrays_of(spec, sparse.take(bag)) == arrays_of(spec, dense.take(bag))


def term(weight):
    return weight * log(weight) if weight > 0 else 0


def entropy(table):
    """What remains of the class once the row of the table is known."""
    result = whole = 0
    for row in table:
        for cell in row:
            result += term(cell)
        result -= term(total(row))
        whole += total(row)
    return -result / (whole * math.log(2)) if whole >= 1e-6 else 0


def gain(table, before=None):
    return entropy([sum(table if before is None else before)]) - entropy(table)


class PlainTree:
    """RandomTree with no shortcut: every node sorts, and scores each cut by the formula."""

    def __init__(self, data, draws):
        self.cells, self.labels, self.header, self.draws = data.values, data.y, data.header, draws
        self.random = data_seeded_random(data, 1)
        self.features = list(data.header.feature_indices)
        self.tests = []
        root = np.bincount(data.y, data.weights, data.header.outputs)
        self.grow(np.arange(len(data)), data.weights, root)

    def grow(self, rows, weights, class_weights):
        if total(class_weights) < 2 or total(class_weights) - max(class_weights) < 1e-6:
            return
        best = (1e-6, math.inf)
        for turn, left in enumerate(range(len(self.features), 0, -1)):
            if turn >= self.draws and len(best) > 2:
                break
            attribute = self.draw(left)
            if not self.header.attributes[attribute].labels:
                order = weka_order(self.cells[rows, attribute])
                rows, weights = rows[order], weights[order]
            threshold, table, shares = self.rate(attribute, rows, weights)
            if (gain(table), -attribute) > best[:2]:
                best = (gain(table), -attribute, threshold, table, shares)
        if len(best) > 2:
            self.divide(rows, weights, -best[1], *best[2:])

    def draw(self, left):
        features, place = self.features, self.random.next_below(left)
        features[place], features[left - 1] = features[left - 1], features[place]
        return features[left - 1]

    def rate(self, attribute, rows, weights):
        values, labels = self.cells[rows, attribute], self.labels[rows]
        known = ~np.isnan(values)
        threshold = len(self.header.attributes[attribute].labels)
        table = np.zeros((threshold or 2, self.header.outputs))
        branches = values[known].astype(int) if threshold else 1
        np.add.at(table, (branches, labels[known]), weights[known])
        if not threshold:
            start, moving, best = table.copy(), table.copy(), -math.inf
            for place in range(1, known.sum()):
                moving[:, labels[place - 1]] += weights[place - 1] * np.array([1, -1])
                if values[place] > values[place - 1] and gain(moving, start) > best:
                    best, table = gain(moving, start), moving.copy()
                    threshold = (values[place - 1] + values[place]) / 2
        shares = np.array([total(row) for row in table])
        shares = shares / total(shares) if total(shares) >= 1e-6 else shares * 0 + 1 / len(shares)
        for label, weight in zip(labels[~known], weights[~known], strict=True):
            table[:, label] += shares * weight
        return threshold, table, shares

    def divide(self, rows, weights, attribute, threshold, table, shares):
        self.tests.append((attribute, threshold))
        values = self.cells[rows, attribute]
        missing = np.isnan(values)
        branches = values if self.header.attributes[attribute].labels else values >= threshold
        for branch, share in enumerate(shares):
            taken = np.where(missing, share > 0, branches == branch)
            shared = np.where(missing, share * weights, weights)
            self.grow(rows[taken], shared[taken], table[branch])


@pytest.mark.parametrize("classes", [2, 6])
@pytest.mark.parametrize("traits", [{}, {"missing": 0.1}, {"weights": [0.35, 0.7, 1.05]}], ids=str)
def test_screening_gives_the_tree_of_the_plain_formula(classes, traits):
    data = generated(120, classes, **traits)
    tree = Classifier.from_spec("RandomTree -K 4").fit(data).model.tree
    nodes = [visit.node for visit in depth_first(tree) if not visit.is_leaf]
    assert len(nodes) > 10
    tests = list(zip(tree.attributes[nodes], tree.thresholds[nodes], strict=True))
    assert tests == PlainTree(data, 4).tests


def with_numeric_class(data, targets):
    attributes = (*data.header.attributes[:-1], Attribute("number"))
    header = Header("generated", attributes, len(attributes) - 1)
    return Dataset(header, np.column_stack([data.values[:, :-1], targets]), data.weights)


@pytest.mark.parametrize("factor", [1, 0.1, 1e7])
def test_a_sort_in_any_order_gives_the_ordered_regression_tree(factor):
    data = generated(900, 40, weights=[1, 2, 3])
    data = with_numeric_class(data, data.targets * factor)
    assert arrays_of("RandomTree", data) == arrays_of("RandomTree", in_wekas_order(data))
