"""The representation that all decision trees share."""

import dataclasses

import numpy as np
import pytest

from wekalike.plugin import Attribute, Classifier, Dataset, Header, Kind, SparseCells
from wekalike.plugin.java import total
from wekalike_plugins.common.tree import (
    NodeKind,
    PredictionRule,
    Tree,
    depth_first,
    graph_statements,
    tree_text,
)

HEADER = Header(
    "test",
    (
        Attribute("colour", Kind.NOMINAL, ("red", "green", "blue")),
        Attribute("size"),
        Attribute("class", Kind.NOMINAL, ("no", "yes")),
    ),
    class_index=2,
)
# colour = red: size <= 2 gives no (3), else no (1) and yes (3); green: yes (2); blue is empty.
TREE = Tree(
    kinds=np.array([NodeKind.EACH_LABEL, NodeKind.AT_MOST, 0, NodeKind.EMPTY, 0, 0], np.uint8),
    attributes=np.array([0, 1, 0, 0, 0, 0], np.int32),
    thresholds=np.array([3.0, 2, 0, 0, 0, 0]),
    first_children=np.array([1, 4, 0, 0, 0, 0], np.int32),
    shares=np.array([0, 7 / 9, 2 / 9, 0, 3 / 7, 4 / 7]),
    entry_starts=np.array([0, 2, 2, 3, 3, 4, 6], np.int32),
    entry_classes=np.array([0, 1, 1, 0, 0, 1], np.int32),
    entry_weights=np.array([4.0, 5, 2, 3, 1, 3]),
    neighbours=np.array([[0.0, 0], [2, 3], *[[0, 0]] * 4]),
)


def rows(*features, sparse=False):
    cells = np.array([[*row, np.nan] for row in features])
    return Dataset(HEADER, SparseCells.from_dense(cells) if sparse else cells)


def with_cell(field, index, value):
    array = getattr(TREE, field).copy()
    array[index] = value
    return dataclasses.replace(TREE, **{field: array})


def test_shape():
    TREE.validate(HEADER)
    assert (TREE.size, TREE.leaf_count) == (6, 4)
    assert TREE.branch_counts().tolist() == [3, 2, 0, 0, 0, 0]
    assert TREE.entries(5) == ([0, 1], [1, 3])
    visits = [(visit.node, visit.depth) for visit in depth_first(TREE)]
    assert visits == [(0, 0), (1, 1), (4, 2), (5, 2), (2, 1), (3, 1)]


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize(
    ("row", "node", "expected"),
    [
        ((0, 2), 4, [1, 0]),
        ((0, 2.5), 5, [1 / 4, 3 / 4]),
        ((1, np.nan), 2, [0, 1]),
        ((2, 0), 3, [4 / 9, 5 / 9]),
        ((0, np.nan), 1, [4 / 7, 3 / 7]),
        ((np.nan, 0), 0, [7 / 9, 2 / 9]),
        ((np.nan, np.nan), 0, [4 / 9, 5 / 9]),
    ],
)
def test_rows_descend_and_are_shared_where_a_value_is_missing(row, node, expected, sparse):
    data = rows(*[row] * 300, sparse=sparse)
    assert set(TREE.reached(data)) == {node}
    for rule in (PredictionRule(), PredictionRule(shares_descend=True)):
        np.testing.assert_allclose(TREE.distribution(data, rule), [expected] * 300)


def plain_distribution(tree, row, outputs, node=0, parent=0):
    if tree.is_leaf[node]:
        labels, weights = tree.entries(parent if tree.kinds[node] == NodeKind.EMPTY else node)
        return np.bincount(labels, weights, outputs) / total(weights)
    value, first = row[tree.attributes[node]], tree.first_children[node]
    if not np.isnan(value):
        by_label = tree.kinds[node] == NodeKind.EACH_LABEL
        child = first + int(value if by_label else value >= tree.thresholds[node])
        return plain_distribution(tree, row, outputs, child, node)
    return sum(
        tree.shares[child] * plain_distribution(tree, row, outputs, child, node)
        for child in range(first, first + tree.branch_counts()[node])
        if tree.kinds[child] != NodeKind.EMPTY
    )


@pytest.mark.parametrize("missing", [0, 0.1, 0.9])
@pytest.mark.parametrize("unused_columns", [0, 30])
@pytest.mark.parametrize("sparse", [False, True])
def test_rows_in_blocks_get_the_bits_of_a_plain_recursion(missing, unused_columns, sparse):
    chance = np.random.default_rng(1)
    cells = np.zeros((150, 3 + unused_columns))
    cells[:, -3:] = chance.integers([3, 50, 2], size=(150, 3))
    unused = (Attribute(f"unused {number}") for number in range(unused_columns))
    header = Header("test", (*unused, *HEADER.attributes), class_index=2 + unused_columns)
    tree = Classifier.from_spec("RandomTree -K 1").fit(Dataset(header, cells.copy())).model.tree
    cells = np.where(chance.random(cells.shape) < missing, np.nan, cells)[:40]
    expected = np.array([plain_distribution(tree, row, 2) for row in cells])
    data = Dataset(header, SparseCells.from_dense(cells) if sparse else cells)
    for count in (1, 40, 5000):
        picked = np.arange(count) % 40
        np.testing.assert_array_equal(tree.distribution(data.take(picked)), expected[picked])


def test_a_value_on_the_threshold_goes_right_under_below():
    assert with_cell("kinds", 1, NodeKind.BELOW).reached(rows((0, 2), (0, 1.9))).tolist() == [5, 4]


def test_prediction_rules():
    data = rows((0, 1), (2, 1))
    smoothed = TREE.distribution(data, PredictionRule(smoothing=1))
    np.testing.assert_allclose(smoothed, [[4 / 5, 1 / 5], [5 / 11, 6 / 11]])
    assert TREE.distribution(data, PredictionRule(empty_abstains=True)).tolist() == [[1, 0], [0, 0]]
    assert TREE.distribution(data, PredictionRule(totals=np.full(6, 8.0)))[0].tolist() == [3 / 8, 0]


def test_adding_a_distribution_gives_the_same_bits():
    data = rows((0, 3), (np.nan, np.nan), (2, 0))
    totals = np.full((3, 2), 0.1)
    TREE.add_distribution(data, totals)
    np.testing.assert_array_equal(totals, 0.1 + TREE.distribution(data))
    with pytest.raises(ValueError, match="do not fit"):
        TREE.add_distribution(data, np.zeros((2, 2)))


@pytest.mark.parametrize(("weight", "label"), [(3 - 1e-6, 0), (3 - 1e-4, 1)])
def test_the_single_label_needs_a_clear_lead(weight, label):
    assert with_cell("entry_weights", 4, weight).labels(rows((0, 3))).tolist() == [label]


def test_text_and_graph():
    def leaf_text(visit):
        return f": leaf {visit.node}"

    assert tree_text(TREE, HEADER, leaf_text, None).split("\n") == [
        "",
        "colour = red",
        "|   size <= 2.0: leaf 4",
        "|   size > 2.0: leaf 5",
        "colour = green: leaf 2",
        "colour = blue: leaf 3",
    ]
    graph = graph_statements(TREE, HEADER, leaf_text, None, ending=lambda _: "", numbered=True)
    assert graph.splitlines()[:5] == [
        'N0 [label="1: colour"]',
        'N0->N1 [label=" = red"]',
        'N1 [label="2: size"]',
        'N1->N2 [label=" <= 2.0"]',
        'N2 [label="3: leaf 4"]',
    ]


@pytest.mark.parametrize(
    ("field", "index", "value", "message"),
    [
        ("kinds", 1, 7, "does not fit its attribute"),
        ("kinds", 1, NodeKind.EACH_LABEL, "does not fit its attribute"),
        ("kinds", 1, NodeKind.ONE_LABEL, "does not fit its attribute"),
        ("kinds", 1, NodeKind.LEAF, "do not form a tree"),
        ("attributes", 1, 0, "does not fit its attribute"),
        ("attributes", 1, 2, "does not have"),
        ("attributes", 1, -1, "does not have"),
        ("thresholds", 0, 2, "does not fit its attribute"),
        ("thresholds", 0, np.nan, "does not fit its attribute"),
        ("first_children", 1, 0, "do not form a tree"),
        ("first_children", 1, 2, "do not form a tree"),
        ("first_children", 1, 5, "do not form a tree"),
        ("entry_starts", 1, 5, "out of order"),
        ("entry_starts", 6, 7, "do not fit their items"),
        ("entry_classes", 0, 2, "a class that"),
        ("entry_classes", 0, -1, "a class that"),
    ],
)
def test_a_forged_cell_is_refused(field, index, value, message):
    with pytest.raises(ValueError, match=message):
        with_cell(field, index, value).validate(HEADER)


@pytest.mark.parametrize("field", [field.name for field in dataclasses.fields(Tree)])
@pytest.mark.parametrize(
    "forge", [lambda array: array[:-1], lambda array: array[:, None], np.float32]
)
def test_a_forged_array_is_refused(field, forge):
    with pytest.raises(ValueError, match=r"wrong type|differ in length|starts|neighbours"):
        dataclasses.replace(TREE, **{field: forge(getattr(TREE, field))}).validate(HEADER)
