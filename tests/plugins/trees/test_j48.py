import dataclasses
import pickle
import signal
import tracemalloc

import numpy as np
import pytest

from wekalike.classifiers import J48, AdaBoostM1
from wekalike.errors import LimitError
from wekalike.plugin import (
    Attribute,
    CapabilityError,
    Dataset,
    Header,
    Kind,
    OptionError,
    Random,
    SparseCells,
)
from wekalike.plugin.evaluation import fold, stratify
from wekalike.store import model_bytes, model_from_bytes
from wekalike_plugins.common.tree import NodeKind, depth_first


def nominal(name, labels):
    return Attribute(name, Kind.NOMINAL, tuple(labels))


def dataset(attributes, rows, weights=None):
    header = Header("test", tuple(attributes), len(attributes) - 1)
    return Dataset(header, np.array(rows, dtype=float), weights)


def on_a_line(values, labels, weights=None):
    return dataset([Attribute("x"), nominal("class", "ab")], np.c_[values, labels], weights)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-U -S", "-S has no effect with -U"),
        ("-U -R", "-U turns pruning off"),
        ("-U -C 0.1", "-C has no effect"),
        ("-R -C 0.1", "-C has no effect"),
        ("-N 4", "-N has no effect without -R"),
        ("-Q 2", "-Q has no effect without -R"),
        ("-C 0", "-C"),
        ("-C 1", "-C"),
        ("-R -N 1", "-N"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    with pytest.raises(OptionError, match=message):
        J48.from_spec(f"J48 {options}")


def test_held_out_options_print_in_wekas_order():
    assert J48.from_spec("J48 -M 3 -Q 7 -B -R").spec().endswith("J48 -R -B -N 3 -Q 7 -M 3")


def reduced_error_size(model, node, cells, labels, weights, parent_label=0):
    """The errors and the size of a subtree once it is pruned, by the plain recursive rule."""
    tree = model.tree
    label = model.labels[node] if model.weights[node] > 1e-6 else parent_label
    own_errors = weights[labels != label].sum()
    if tree.is_leaf[node]:
        return own_errors, 1
    values = cells[:, tree.attributes[node]]
    branches = values if tree.kinds[node] == NodeKind.EACH_LABEL else values > tree.thresholds[node]
    errors, size = 0, 1
    for branch in range(tree.branch_counts()[node]):
        child = tree.first_children[node] + branch
        shares = np.where(np.isnan(values), tree.shares[child], branches == branch)
        below = reduced_error_size(model, child, cells, labels, weights * shares, label)
        errors, size = errors + below[0], size + below[1]
    return (own_errors, 1) if own_errors < errors + 1e-6 else (errors, size)


@pytest.mark.parametrize("name", ["glass", "vote", "soybean", "credit-g"])
@pytest.mark.parametrize(("folds", "seed"), [(3, 1), (5, 8)])
def test_reduced_error_pruning_judges_by_the_last_fold(name, folds, seed, load):
    data = load(name)
    order = stratify(data, Random(seed).shuffled(np.arange(len(data))), folds)
    held_out = fold(order, folds, folds - 1).test
    hidden = data.targets.copy()
    hidden[held_out] = np.nan
    full = J48(unpruned=True, no_collapse=True).fit(data.with_targets(hidden)).model
    rows = data.take(held_out)
    size = reduced_error_size(full, 0, rows.values, rows.y, rows.weights)[1]

    pruned = J48(reduced_error_pruning=True, folds=folds, holdout_seed=seed).fit(data).model
    assert 1 < pruned.node_count == size < full.node_count
    assert pruned.weights[pruned.tree.is_leaf].sum() == pytest.approx(len(data) - len(held_out))


def test_reduced_error_pruning_needs_a_row_per_fold(load):
    with pytest.raises(CapabilityError, match=r"each of its 3 folds, and there are 2\. Lower -N"):
        J48(reduced_error_pruning=True).fit(load("iris").take([0, 60]))


def test_a_threshold_drops_to_a_value_of_any_training_row():
    data = on_a_line([1, 1, 1, 3, 9, 9, 9, 4], [0, 0, 0, np.nan, 1, 1, 1, 0])
    without_the_last = data.take(slice(0, 7))
    assert "x <= 3: a (3.0)" in J48().fit(without_the_last).describe()
    assert "x <= 5: a (3.0)" in J48(keep_midpoints=True).fit(without_the_last).describe()


@pytest.mark.parametrize(("zeros", "shown"), [([-0.0, 0, 0], "-0"), ([0, -0.0, -0.0], "0")])
def test_a_zero_threshold_has_the_sign_of_the_first_zero(zeros, shown):
    data = on_a_line([*zeros, 1, 1, 1], [0, 0, 0, 1, 1, 1])
    assert f"x <= {shown}: a" in J48().fit(data).describe()


def test_weights_that_amount_to_no_row_are_refused():
    with pytest.raises(CapabilityError, match="Scale them up"):
        J48().fit(on_a_line([1, 2], [1, 1], np.full(2, 1e-9)))


def test_whole_weights_count_as_copies(load):
    data = load("vote")
    copies = 1 + np.arange(len(data)) % 3
    weighted = J48().fit(data.with_weights(copies.astype(float)))
    repeated = J48().fit(data.take(np.repeat(np.arange(len(data)), copies)))
    assert weighted.describe() == repeated.describe()


@pytest.mark.parametrize("name", ["labor", "soybean", "glass"])
def test_sparse_storage_gives_the_same_tree(name, load):
    data = load(name)
    sparse = Dataset(data.header, SparseCells.from_dense(data.values))
    dense_tree, sparse_tree = J48().fit(data), J48().fit(sparse)
    assert sparse_tree.describe() == dense_tree.describe()
    np.testing.assert_array_equal(sparse_tree.distribution(sparse), dense_tree.distribution(data))


@pytest.mark.parametrize("distinct", [20, 9000, 70_000])
def test_the_best_cut_is_found_among_few_or_very_many(distinct):
    values = np.random.default_rng(1).permutation(150_000) % distinct
    border = distinct * 2 // 3
    tree = J48().fit(on_a_line(values, values > border)).model.tree
    assert (tree.size, tree.thresholds[0]) == (3, border)


def test_a_boosted_member_prints_as_a_lone_tree_does():
    # The a's weigh 2.975, which rounds up or down with the order of the sum.
    weights = np.array([0.175, 1.05, 0.35, 0.7, 0.7, 1, 1, 1])
    random = np.random.default_rng(1)
    texts = set()
    for _ in range(30):
        values = np.r_[random.permutation(5), 7, 8, 9]
        data = on_a_line(values, values > 5, weights)
        texts.add(text := J48().fit(data).describe())
        assert J48().fit_for_labels(data).describe() == text
    assert len(texts) == 2


def test_boosting_settles_a_tie_for_a_missing_value_as_weka_does():
    # The second member is one leaf, so the classes weigh the same at the root of the third.
    rows = (
        "3,4,?,1,-1,1 1,-2,-1.76,0,2,0 0,?,-2.12,?,3,0 -1,2,0.73,1,0,1 -3,-2,?,0,4,0 "
        "3,3,2.32,1,-1,0 0,2,-0.04,0,1,0 0,-1,3.76,?,3,0 2,3,1.58,1,3,1 ?,?,?,?,0,1 "
        "-2,2,-1.7,0,1,1 -1,-1,1.97,0,2,1 -3,1,?,0,?,0 1,?,4,1,-1,1 3,3,3.92,?,2,0 "
        "-2,?,0.83,1,4,0 -1,?,3.75,?,?,1 ?,-3,2.76,0,?,1"
    )
    attributes = [*map(Attribute, "pqr"), nominal("s", "ab"), Attribute("t"), nominal("c", "ab")]
    data = dataset(attributes, [row.split(",") for row in rows.replace("?", "nan").split()])
    boosted = AdaBoostM1(base=J48(confidence=0.01, min_weight=3), iterations=3).fit(data)
    assert boosted.model.votes.round(2).tolist() == [0.69, 0.34, 0.41]


def test_no_rows_give_one_leaf_that_abstains(load):
    data = load("iris")
    fitted = J48().fit(data.take(slice(0, 0)))
    assert ": Iris-setosa (0.0)" in fitted.describe()
    assert not fitted.distribution(data).any()


def test_a_thousand_classes():
    labels = np.arange(4000) // 4
    classes = nominal("class", map(str, range(1000)))
    data = dataset([Attribute("x"), classes], np.c_[labels, labels])
    np.testing.assert_array_equal(J48(no_cut_penalty=True).fit(data).predict(data), labels)


def test_a_tree_that_cannot_fit_in_memory_is_refused(monkeypatch):
    labels = np.arange(20_000) % 800
    attributes = [
        nominal(name, map(str, range(count)))
        for name, count in [("group", 400), ("mostly unused", 5000), ("class", 800)]
    ]
    data = dataset(attributes, np.c_[labels // 2, labels % 2, labels])
    monkeypatch.setattr("wekalike.limits.memory_limit", lambda: 2**27)
    with pytest.raises(LimitError, match="The growing tree would need"):
        J48().fit(data)


def test_graph_keeps_names_and_labels_as_text():
    attributes = [nominal('say "no"]', ["a\\", "b\nc"]), nominal("class", ['"x', "y%"])]
    graph = J48().fit(dataset(attributes, [[0, 0], [1, 1]] * 3)).graph()
    assert graph.splitlines() == [
        "digraph J48Tree {",
        r'N0 [label="say \"no\"]" ]',
        r'N0->N1 [label="= a\\"]',
        r'N1 [label="\"x (3.0)" shape=box style=filled ]',
        r'N0->N2 [label="= b\nc"]',
        r'N2 [label="y\% (3.0)" shape=box style=filled ]',
        "}",
    ]


def test_measures_and_summary(load):
    fitted = J48().fit(load("iris"))
    measures = fitted.model.measures(fitted.header)
    assert list(measures.items()) == [("TreeSize", 9), ("NumLeaves", 5), ("NumRules", 5)]
    assert fitted.model.summary(fitted.header) == "Number of leaves: 5\nSize of the tree: 9\n"


def test_a_tree_of_ten_thousand_levels():
    values = np.arange(10_050)
    data = on_a_line(values, values % 2, np.full(len(values), 30.0))
    fitted = J48(no_cut_penalty=True, no_raising=True).fit(data)
    levels = max(visit.depth for visit in depth_first(fitted.model.tree))
    assert levels >= 10_000
    assert fitted.graph().count("->") == 2 * levels
    assert f"\n{'|   ' * (levels - 1)}x " in fitted.describe()

    rows = data.take(slice(None, None, 7))
    assert (fitted.predict(rows) == rows.y).mean() > 0.99
    for copy in (model_from_bytes(model_bytes(fitted)), pickle.loads(pickle.dumps(fitted))):
        np.testing.assert_array_equal(copy.distribution(rows), fitted.distribution(rows))
    np.testing.assert_allclose(fitted.distribution(on_a_line([np.nan], [0])), [[0.5, 0.5]])


def test_many_fits_keep_no_memory(load):
    data = load("weather.numeric")
    tracemalloc.start()
    try:
        sizes = []
        for levels in np.linspace(0.01, 0.5, 200).reshape(2, -1):
            for level in levels:
                J48(confidence=level).fit(data)
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert sizes[1] - sizes[0] < 5000


@pytest.mark.posix
def test_a_signal_stops_the_kernel():
    def interrupt(*_):
        raise KeyboardInterrupt

    values = np.arange(240_000)  # A level for every 30 rows takes many seconds.
    data = on_a_line(values // 30, values // 30 % 2)
    previous = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
        with pytest.raises(KeyboardInterrupt) as caught:
            J48(no_cut_penalty=True).fit(data)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert any("check_signals" in entry.name for entry in caught.traceback)


@pytest.mark.parametrize(
    ("field", "forge", "message"),
    [
        ("totals", lambda totals: totals[:-1], "do not fit the tree"),
        ("totals", lambda totals: totals.astype(np.float32), "wrong type"),
        ("labels", lambda labels: labels + 2, "a class that the data does not have"),
        ("labels", lambda labels: labels.astype(float), "wrong type"),
        ("errors", lambda errors: errors[:, None], "wrong type"),
        (
            "node_rows",
            lambda rows: dataclasses.replace(rows, positions=rows.positions + 1),
            "a row that the data does not have",
        ),
        (
            "node_rows",
            lambda rows: dataclasses.replace(rows, starts=rows.starts[:-1]),
            "out of order",
        ),
    ],
)
def test_forged_models_are_refused(field, forge, message, load):
    fitted = J48(keep_rows=True).fit(load("weather.numeric"))
    assert model_from_bytes(model_bytes(fitted)).graph() == fitted.graph()
    forged = dataclasses.replace(fitted.model, **{field: forge(getattr(fitted.model, field))})
    with pytest.raises(ValueError, match=message):
        forged.validate(fitted.header)


def test_a_model_under_a_numeric_class_is_refused(load):
    data = load("iris").take([0])
    header = data.with_targets(data.targets, Attribute("number")).header
    with pytest.raises(ValueError, match="nominal class"):
        J48().fit(data).model.validate(header)
