"""The models of REPTree, RandomTree, DecisionStump and RandomForest."""

from dataclasses import replace

import numpy as np
import pytest

from wekalike.data.text import row_text
from wekalike.errors import CapabilityError, LimitError, ModelFileError
from wekalike.java.text import java_hash
from wekalike.parallel import set_threads
from wekalike.plugin import Attribute, Classifier, Dataset, Header, Random
from wekalike.plugin.ensembles import Bootstrap, data_seeded_random
from wekalike.store import model_bytes, model_from_bytes
from wekalike_plugins.classifiers.trees import random_forest


def fit(spec, data):
    return Classifier.from_spec(spec).fit(data)


def partly_labelled(data):
    return data.with_targets(np.where(np.arange(len(data)) % 7, data.targets, np.nan))


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(random_forest, "_CELLS_PER_BATCH", 2500)


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("name", ["iris", "labor", "breast-cancer", "cpu.with.vendor"])
@pytest.mark.parametrize("options", ["", "-U -B -K 2", "-N 3", "-depth 2"])
def test_a_forest_is_bagging_over_random_trees(load, name, options):
    data = partly_labelled(load(name))
    forest = fit(f"RandomForest -I 9 -P 80 -S 4 -O -print {options}", data)
    bagged = fit(
        "Bagging -I 9 -P 80 -S 4 -O -print -represent-copies-using-weights "
        f"-W RandomTree -- -S 4 -do-not-check-capabilities {options}",
        data,
    )
    assert forest.describe() == f"RandomForest\n\n{bagged.describe()}"
    assert forest.distribution(data).tobytes() == bagged.distribution(data).tobytes()
    np.testing.assert_array_equal(forest.model.vote_shares(data), bagged.model.vote_shares(data))
    assert [tree.scheme for tree in forest.model.members] == [
        tree.scheme for tree in bagged.model.members
    ]


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("name", ["glass", "labor", "cpu"])
def test_threads_change_no_byte_of_a_forest(load, name):
    files = set()
    for threads in (1, 3):
        set_threads(threads)
        files.add(model_bytes(fit("RandomForest -I 20 -O", load(name).compacted())))
    assert len(files) == 1


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("spec", ["RandomForest", "RandomForest -U", "RandomSubSpace"])
@pytest.mark.parametrize("name", ["iris", "cpu.with.vendor"])
def test_the_first_members_predict_as_a_smaller_ensemble(load, spec, name):
    data, sizes = load(name), [1, 3, 11]
    by_size = fit(f"{spec} -I 12", data).model.distributions_by_size(data.blanked(), sizes)
    for size, distribution in zip(sizes, by_size, strict=True):
        np.testing.assert_array_equal(
            distribution, fit(f"{spec} -I {size}", data).distribution(data)
        )


def test_out_of_bag_error_counts_only_trees_that_did_not_see_the_row(load):
    data = load("glass")
    forest, votes = fit("RandomForest -I 5 -O", data), np.zeros((len(data), data.header.outputs))
    for number, tree in enumerate(forest.model.members):
        unseen = np.setdiff1d(range(len(data)), Bootstrap(data).rows(Random(1 + number)))
        votes[unseen] += tree.distribution(data.take(unseen))
    scored = votes.any(axis=1)
    assert not scored.all()
    error = np.mean(votes.argmax(axis=1)[scored] != data.y[scored])
    assert forest.model.measures(data.header) == {"OutOfBagError": pytest.approx(error)}
    assert fit("RandomForest -I 1", data).model.measures(data.header) == {"OutOfBagError": -1}


def test_importance_is_the_mean_gain_of_an_attributes_splits(load):
    model = fit("RandomForest -I 5", load("weather.numeric")).model
    gains, splits = model.importance()
    assert gains == pytest.approx([0.57, 0.63, 0.68, 0.24, 0], abs=0.0051)  # WEKA's figures
    assert splits.tolist() == [6, 4, 4, 1, 0]


@pytest.mark.parametrize(
    ("spec", "measures"),
    [("REPTree", {"TreeSize": 1}), ("RandomForest -I 20", {"OutOfBagError": -1})],
)
def test_without_attributes_the_majority_is_predicted(load, spec, measures):
    data = load("weather.nominal").select([4])
    fitted = model_from_bytes(model_bytes(fit(spec, data)))
    assert set(fitted.predict_labels(data)) == {"yes"}
    assert fitted.model.measures(data.header) == measures


@pytest.mark.parametrize("label", ["plain", "two words", "it's\n", "é\U0001f332", "?"])
def test_the_generator_is_seeded_by_the_text_of_the_row(label):
    header = Header("one", (Attribute("x"), Attribute("y"), Attribute.nominal("z", ["a", label])))
    data = Dataset(header, np.array([[-1.23456789, np.nan, 1]]))
    expected = Random(java_hash(row_text(data, 0)) + 3)
    assert data_seeded_random(data, 3).next_int() == expected.next_int()


def test_equal_subspaces_are_trained_once(load):
    model = fit("RandomSubSpace -I 40 -W J48", load("iris")).model
    assert len(set(map(id, model.members))) == len(set(model.subspaces)) <= 12


@pytest.mark.parametrize("spec", ["RandomTree", "REPTree -P -M 1"])
@pytest.mark.parametrize("weight", [1, 1.5])
def test_very_deep_trees_print_save_and_predict(spec, weight):
    rows = np.arange(2400.0)
    header = Header("stripes", (Attribute("x"), Attribute.nominal("odd", "ny")), 1)
    data = Dataset(header, np.column_stack([rows, rows % 2]), np.full(len(rows), weight))
    fitted = model_from_bytes(model_bytes(fit(spec, data)))
    assert "|   " * 2000 in fitted.describe()
    np.testing.assert_array_equal(fitted.predict(data), data.targets)
    unknown = Dataset(header, np.array([[np.nan, 0]]))
    np.testing.assert_allclose(fitted.distribution(unknown), 0.5)


@pytest.mark.parametrize(
    "spec",
    [
        "RandomForest -I 2000000000",
        "RandomSubSpace -I 2000000000",
        "Bagging -I 100000 -W Bagging -- -I 100000",
    ],
)
def test_absurd_numbers_of_members_are_refused(spec):
    with pytest.raises(LimitError, match="members would need"):
        Classifier.from_spec(spec)


@pytest.mark.parametrize("spec", ["RandomForest", "RandomCommittee"])
def test_an_ensemble_that_cannot_fit_is_refused_after_its_first_trees(load, monkeypatch, spec):
    monkeypatch.setattr("wekalike.limits.memory_limit", lambda: 2**27)
    with pytest.raises(LimitError, match="20,000 such members"):
        fit(f"{spec} -I 20000", load("credit-g"))


@pytest.mark.parametrize("name", ["contact-lenses", "weather.nominal", "cpu"])
@pytest.mark.parametrize("options", ["", "-N 2"])
def test_a_leaf_of_weightless_rows_answers_as_its_parent(load, name, options):
    data = load(name)
    weighted = data.with_weights(1.0 * (np.arange(len(data)) % 3 > 0))
    for seed in range(5):
        answers = fit(f"RandomTree -S {seed} {options}", weighted).distribution(data)
        assert (answers.sum(axis=1) > 0.999).all()


def test_an_empty_bag_is_explained(load):
    with pytest.raises(CapabilityError, match="higher -P"):
        fit("RandomForest -P 5", load("weather.nominal"))


def forged(record, path, change):
    """A copy in which the field at a dotted path, such as `groves.0.roots`, is changed."""
    step, _, rest = path.partition(".")
    old = record[int(step)] if step.isdigit() else getattr(record, step)
    new = forged(old, rest, change) if rest else change(old)
    return (new,) if step.isdigit() else replace(record, **{step: new})


def with_last_test_in_first_leaf(nodes):
    """Each node still has one parent before it, but some lie in another tree than their parent."""
    order = np.arange(nodes.size)
    leaf, test = np.flatnonzero(nodes.is_leaf)[0], np.flatnonzero(~nodes.is_leaf)[-1]
    order[[leaf, test]] = test, leaf
    fields = ("kinds", "attributes", "thresholds", "first_children")
    return replace(nodes, **{field: getattr(nodes, field)[order] for field in fields})


@pytest.mark.parametrize(
    ("spec", "name", "path", "change"),
    [
        ("DecisionStump", "iris", "attribute", lambda _: 4),
        ("DecisionStump", "vote", "threshold", lambda _: 2.0),
        ("DecisionStump", "iris", "outcomes", lambda outcomes: outcomes[:2]),
        ("REPTree", "iris", "figures", lambda figures: figures[1:]),
        ("REPTree", "iris", "figures", lambda figures: figures + 3),
        ("REPTree", "iris", "tree.attributes", lambda attributes: attributes + 9),
        ("REPTree", "iris", "decimal_places", lambda _: 10**9),
        ("RandomTree", "cpu", "spreads", lambda _: None),
        ("RandomTree", "iris", "tree.first_children", lambda children: children * 2),
        ("RandomForest -I 3", "iris", "groves", lambda _: ()),
        ("RandomForest -I 3", "iris", "header", lambda header: header.with_class(0)),
        ("RandomForest -I 3", "iris", "groves.0.roots", lambda roots: ()),
        ("RandomForest -I 3", "iris", "groves.0.roots", lambda roots: roots[:2]),
        ("RandomForest -I 3", "iris", "groves.0.roots", lambda roots: (0, -2)),
        ("RandomForest -I 3", "iris", "groves.0.roots", lambda roots: (*roots, 10**6)),
        ("RandomForest -I 3", "iris", "groves.0.roots", lambda roots: (0, 1, *roots[1:])),
        ("RandomForest -I 3", "iris", "groves.0.nodes.entry_starts", lambda starts: starts - 1),
        ("RandomForest -I 3", "iris", "groves.0.nodes.entry_classes", lambda labels: labels + 1),
        ("RandomForest -I 3", "iris", "groves.0.nodes.shares", lambda shares: shares[:-1]),
        ("RandomForest -I 3", "iris", "groves.0.nodes.first_children", np.int64),
        ("RandomForest -I 3", "iris", "groves.0.nodes", with_last_test_in_first_leaf),
        ("RandomForest -I 3", "iris", "groves.0.split_totals", lambda totals: totals + 5),
        ("RandomForest -I 3", "cpu", "groves.0.spreads", lambda spreads: spreads[:-1]),
        ("RandomSubSpace -I 2", "iris", "subspaces", lambda subspaces: subspaces[:1]),
        ("RandomSubSpace -I 2", "iris", "subspaces", lambda _: ((0, 9, 4), (0, 1, 4))),
        ("RandomCommittee -I 2", "iris", "members", lambda _: ()),
    ],
)
def test_forged_models_are_refused(load, spec, name, path, change):
    content = model_bytes(forged(fit(spec, load(name)), f"model.{path}", change))
    with pytest.raises(ModelFileError, match="not valid"):
        model_from_bytes(content)
