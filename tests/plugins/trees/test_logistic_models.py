"""SimpleLogistic and LMT."""

import dataclasses
import tracemalloc

import numpy as np
import pytest

from wekalike.plugin import Attribute, Classifier, DataError, Dataset, Filter, Header, SparseCells
from wekalike.store import model_bytes, model_from_bytes
from wekalike_plugins.common.logit_boost import design_matrix

both = pytest.mark.parametrize("spec", ["SimpleLogistic", "LMT"])


def fit(spec, data):
    return Classifier.from_spec(spec).fit(data)


def dataset(features, rows, classes="ab"):
    header = Header("test", (*features, Attribute.nominal("class", classes)), len(features))
    return Dataset(header, rows if isinstance(rows, SparseCells) else np.array(rows, float))


@pytest.mark.parametrize("options", ["-I 2", "-R -I 1 -M 100", ""])
@pytest.mark.parametrize("class_index", [0, -1])
def test_binary_splits_are_those_on_indicators(load, options, class_index):
    data = load("tic-tac-toe").with_class(class_index).take(slice(None, None, 4))
    _, indicators = Filter.from_spec("unsupervised.attribute.NominalToBinary").fit(data)
    direct, filtered = fit(f"LMT -B {options}", data), fit(f"LMT {options}", indicators)
    assert direct.describe() == filtered.describe()
    direct = model_from_bytes(model_bytes(direct))
    np.testing.assert_array_equal(direct.distribution(data), filtered.distribution(indicators))


def test_a_released_model_with_binary_splits_reads_the_cells_that_it_learnt_from(load):
    data = load("weather.numeric")
    model = fit("LMT -B -I 3", data).model
    # Its fourth input is named temperature, and is the indicator of the second outlook.
    lines = dataclasses.replace(
        model.leaves[0].lines, columns=np.array([3]), lines=np.array([[[0.0, 0], [4, -4]]])
    )
    leaf = dataclasses.replace(model.leaves[0], lines=lines)
    released = dataclasses.replace(model, leaves=(leaf,), encodes_once=False)
    np.testing.assert_array_equal(released.distribution(data)[:, 0] > 0.9, data.column(0) == 1)


@both
def test_infinite_values_are_refused_in_training_and_predicted_later(spec):
    rows = [[1, 0], [2, 0], [3, 0], [7, 1], [8, 1], [np.inf, 1], [-np.inf, 0]]
    data = dataset([Attribute("x")], rows)
    with pytest.raises(DataError, match="infinite or huge value in 'x'"):
        fit(spec, data)
    fitted = fit(f"{spec} -I 2", data.take(slice(5)))
    assert fitted.distribution(data)[5:].tolist() == [[0, 1], [1, 0]]


@pytest.mark.parametrize("spec", ["SimpleLogistic", "LMT -M 2", "LMT -B -M 2", "LMT -B -R -M 2"])
def test_a_model_of_an_attribute_without_labels_loads(spec):
    rows = [[x, np.nan, x > 5] for x in (1, 2, 3, 7, 8, 9)]
    data = dataset([Attribute("x"), Attribute.nominal("empty", [])], rows)
    fitted = model_from_bytes(model_bytes(fit(spec, data)))
    np.testing.assert_array_equal(fitted.predict(data), data.targets)


@both
def test_a_class_without_rows_is_not_predicted_when_nothing_is_learnt(spec):
    data = dataset([Attribute("x")], [[0, 1], [0, 2]] * 4, ["never", "a", "b"])
    fitted = model_from_bytes(model_bytes(fit(spec, data)))
    assert fitted.distribution(data)[0].tolist() == [0, 0.5, 0.5]


def test_a_class_without_rows_is_not_predicted_far_from_the_data():
    x = np.random.default_rng(1).normal(size=(90, 3))
    classes = ["never", *"abc"]
    features = [Attribute(name) for name in "xyz"]
    fitted = fit("SimpleLogistic -I 1", dataset(features, np.c_[x, 1 + x.argmax(axis=1)], classes))
    far = dataset(features, [[-9, -9, -8, 0]], classes)
    assert fitted.predict_labels(far).tolist() == ["c"]


def words(rows, columns, listed):
    """Word counts whose first columns tell the class. Rare words tie with each other."""
    chance = np.random.default_rng(rows)
    labels = chance.integers(3, size=rows)
    chosen = np.c_[
        labels + 3 * chance.integers(9, size=rows), chance.integers(columns, size=(rows, listed))
    ]
    places = np.unique(np.arange(rows)[:, None] * columns + chosen)
    counts = chance.integers(1, 3, len(places)).astype(float)
    stored = SparseCells.from_entries(*np.divmod(places, columns), counts, (rows, columns + 1))
    features = [Attribute(f"w{column}") for column in range(columns)]
    return dataset(features, stored.with_column(columns, labels.astype(float)), "abc")


@pytest.mark.parametrize(
    "spec", ["SimpleLogistic -M 40", "SimpleLogistic -A -W 0.1", "LMT -I 3", "LMT -R -I 1 -M 60"]
)
@pytest.mark.parametrize("name", ["words", "labor", "glass", "soybean", "offset"])
def test_sparse_cells_give_the_dense_model_to_the_bit(load, monkeypatch, spec, name):
    if name == "offset":
        data = Dataset(load("iris").header, load("iris").values + np.array([1e9, 0, 1e5, 0, 0]))
    else:
        data = words(70, 100, 4) if name == "words" else load(name).take(slice(150))
    results = []
    for cost in (0, 10**6):
        monkeypatch.setattr(design_matrix, "_SPARSE_COST", cost)
        fitted = fit(f"{spec} -num-decimal-places 17", data)
        results.append((fitted.describe(), fitted.distribution(data).tobytes()))
    assert results[0] == results[1]


@pytest.mark.parametrize("kind", ["words", "identifiers"])
def test_memory_is_in_proportion_to_what_is_stored(kind):
    rows = np.arange(4000)
    data = words(len(rows), 5000, 10)
    if kind == "identifiers":
        features = [Attribute("x"), Attribute.nominal("id", map(str, rows))]
        data = dataset(features, np.c_[rows % 2 + rows / 1e4, rows, rows % 2])
    tracemalloc.start()
    try:
        accuracy = np.mean(fit("SimpleLogistic -I 20", data).predict(data) == data.targets)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert accuracy > 0.9
    assert peak < 16e6  # The dense cells would take over 128 MB.
