import numpy as np
import pytest

from wekalike import from_numpy
from wekalike.classifiers import NaiveBayes, NaiveBayesMultinomial, NaiveBayesUpdateable
from wekalike.plugin import Attribute, Classifier, Dataset, Header, SparseCells
from wekalike.plugin.java import weka_order
from wekalike.store import load_model, model_bytes
from wekalike_plugins.classifiers.bayes import _columns

both = pytest.mark.parametrize("kernels", [False, True])


def dataset(x, y=0, labels="ab"):
    x = np.asarray(x, dtype=float).reshape(len(x), -1)
    features = [Attribute(f"x{column}") for column in range(x.shape[1])]
    header = Header("r", (*features, Attribute.nominal("class", tuple(labels))), x.shape[1])
    return Dataset(header, np.column_stack([x, np.broadcast_to(y, len(x))]))


def printed(fitted, title):
    (line,) = (line for line in str(fitted).splitlines() if line.startswith(f"  {title} "))
    return line.removeprefix(f"  {title}").split()


@both
@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([-1, 1], [0, 1]),
        ([-0.25, 0.25], [0, 1]),
        ([7, 9], [0, 1]),
        ([1, 3, 5], [0, 0, 1]),
        ([-3, -1, 1, 3], [0, 0, 1, 1]),
    ],
)
def test_values_halfway_between_steps_stay_apart(values, labels, kernels):
    data = dataset(values * 30, labels * 30)
    fitted = NaiveBayes(kernel_density=kernels).fit(data)
    assert fitted.predict(data).tolist() == data.targets.tolist()


@pytest.mark.parametrize("outliers", [[5000], [-5000], [1e15], [9999] * 3, [-7000, 8000]])
def test_outliers_do_not_round_the_other_values_to_one(outliers):
    usual = dataset([2, 3, 4] * 4 + [20, 21, 22] * 4, [0] * 12 + [1] * 12)
    fitted = NaiveBayes().fit(
        dataset([*usual.x[:, 0], *outliers], [*usual.y, *[1] * len(outliers)])
    )
    assert fitted.model.numbers.means[0, 0] == 3
    assert printed(fitted, "precision") == ["1", "1"]
    assert fitted.predict(usual).tolist() == usual.targets.tolist()


def test_a_skewed_column_keeps_the_mean_gap():
    fitted = NaiveBayes().fit(dataset([0, 0, 1, 2, 10, 20], [0, 0, 0, 1, 1, 1]))
    assert printed(fitted, "precision") == ["5", "5"]


@both
@pytest.mark.parametrize(("scale", "shift"), [(1e-12, 0), (1e-40, 0), (1e90, 0), (1, 1.7e9)])
def test_other_units_give_the_same_probabilities(scale, shift, kernels):
    y = np.arange(60) % 2
    x = np.random.default_rng(1).random((60, 12)) + 0.3 * y[:, None]
    x -= x.min(axis=0)
    plain, moved = dataset(x, y), dataset(x * scale + shift, y)
    scheme = NaiveBayes(kernel_density=kernels)
    expected = scheme.fit(plain).distribution(plain)
    assert scheme.fit(moved).distribution(moved) == pytest.approx(expected, abs=1e-4)


def test_small_figures_do_not_print_as_zero():
    fitted = NaiveBayes().fit(dataset(np.array([1, 3, 2, 4]) * 1e-7, [0, 0, 1, 1]))
    assert printed(fitted, "mean") == ["0.0000002", "0.0000003"]
    assert printed(fitted, "std. dev.") == printed(fitted, "precision") == ["0.0000001"] * 2


@both
@pytest.mark.parametrize("distance", [25, 33, 34, 70, 1e6])
def test_both_tails_go_to_the_nearer_class(distance, kernels):
    fitted = NaiveBayes(kernel_density=kernels).fit(dataset(range(12), np.arange(12) // 6))
    below, above = fitted.distribution(dataset([5.5 - distance - 0.5, 5.5 + distance + 0.5]))
    assert below[0] > 0.999999
    assert above[::-1] == pytest.approx(below, rel=1e-6, abs=0)


@both
def test_a_class_without_rows_has_no_spike_at_zero(kernels):
    x = np.arange(20)[:, None] * np.ones(4)
    data = dataset(x, 1 + np.arange(20) // 10, "nab")
    (chances,) = NaiveBayes(kernel_density=kernels).fit(data).distribution(data.take([0]))
    assert chances[1] > 0.95


@both
def test_a_class_without_values_is_judged_by_its_other_attributes(kernels):
    x = [[row, 50 + row if row < 10 else np.nan] for row in range(20)]
    fitted = NaiveBayes(kernel_density=kernels).fit(dataset(x, np.arange(20) // 10))
    known, unknown = fitted.distribution(dataset([[17, 55], [17, np.nan]]))
    assert known == pytest.approx(unknown)


def test_a_class_without_rows_does_not_win_on_unseen_labels():
    features = [Attribute.nominal(name, ("p", "q")) for name in "xyz"]
    header = Header("r", (*features, Attribute.nominal("class", tuple("nab"))), 3)
    fitted = NaiveBayes().fit(Dataset(header, np.array([[0, 0, 0, 1], [0, 0, 0, 2]] * 10)))
    unseen, seen = fitted.distribution(Dataset(header, np.array([[1, 1, 1, 0], [0, 0, 0, 0]])))
    assert unseen.tolist() == [0, 0.5, 0.5]
    assert seen[0] == pytest.approx(1 / 8 / (1 / 8 + 22 * (11 / 12) ** 3))


@pytest.mark.parametrize("spec", ["NaiveBayesMultinomial", "NaiveBayesMultinomialUpdateable"])
def test_a_class_without_rows_does_not_win_on_unseen_words(spec):
    fitted = Classifier.from_spec(spec).fit(dataset([[9, 0, 0], [0, 7, 0]], [1, 2], "nab"))
    new_rows = dataset([[0, 0, 900], [0, 0, np.inf]], labels="nab")
    assert fitted.distribution(new_rows) == pytest.approx(np.array([[0, 0, 1]] * 2))


def test_the_shares_of_a_large_vocabulary_do_not_print_as_zero():
    fitted = NaiveBayesMultinomial().fit(dataset(np.ones((2, 400)), [0, 1]))
    assert "\nx0\t0.0025\t0.0025\t\n" in str(fitted)


@both
@pytest.mark.parametrize("batch", [1, 7, 60])
def test_a_stream_sets_its_precision_from_its_first_rows(batch, kernels, tmp_path):
    y = np.arange(60) % 2
    data = dataset((np.random.default_rng(1).random(60) + y) * 1e-4, y)
    scheme = NaiveBayesUpdateable(kernel_density=kernels)
    fitted = scheme.fit(data.take(slice(0)))
    for first in range(0, len(data), batch):
        fitted = fitted.update(data.take(slice(first, first + batch)))
    (tmp_path / "m.model").write_bytes(model_bytes(fitted))
    assert str(load_model(tmp_path / "m.model")) == str(scheme.fit(data))
    assert fitted.update(data).model.early_rows is None


def test_further_rows_far_from_zero_keep_their_deviation():
    y = np.arange(40) % 2
    data = dataset(1.7e9 + np.arange(40) % 4, y)
    fitted = NaiveBayesUpdateable().fit(data).update(data)
    assert printed(fitted, "mean") == ["1700000001", "1700000002"]
    assert printed(fitted, "std. dev.") == ["1", "1"]


@both
def test_listed_cells_alone_give_the_model_of_all_cells(monkeypatch, kernels):
    random = np.random.default_rng(1)
    x = random.choice([0, 1, 2, -3.5, np.nan], (80, 60), p=[0.94, 0.02, 0.02, 0.01, 0.01])
    dense = dataset(x, random.integers(2, size=80), "abn")
    attributes = (Attribute.nominal("label", tuple("pqr")), *dense.header.attributes[1:])
    cells = np.column_stack([random.choice([0, 0, 1, 2, np.nan], 80), dense.values[:, 1:]])
    weights = random.choice([0, 0.5, 1, 2], 80)
    dense = Dataset(Header("r", attributes, 60), cells, weights)
    sparse = Dataset(dense.header, SparseCells.from_dense(cells), weights)
    scheme = NaiveBayes(kernel_density=kernels)
    expected = scheme.fit(dense)
    monkeypatch.setattr(_columns, "_MOST_CELLS_TO_VISIT", 0)
    fitted = scheme.fit(sparse)
    assert fitted.model.sparse
    assert str(fitted) == str(expected)
    assert fitted.distribution(sparse) == pytest.approx(expected.distribution(dense), abs=1e-10)
    assert (fitted.distribution(sparse.take([5])) == fitted.distribution(sparse)[5]).all()


@pytest.mark.parametrize("columns", ["tied tied", "distinct tied", "tied distinct tied gappy"])
def test_rows_are_summed_as_sorting_by_every_column_leaves_them(columns):
    random = np.random.default_rng(0)
    kinds = {
        "tied": lambda: random.integers(5, size=300),
        "distinct": lambda: random.random(300),
        "gappy": lambda: np.where(random.random(300) < 0.1, np.nan, random.random(300)),
    }
    x = np.column_stack([kinds[kind]() for kind in columns.split()])
    order = np.arange(300)
    for column in x.T:
        order = order[weka_order(column[order])]
    *_, rows = _columns.grids(from_numpy(x, np.array(["a", "b"] * 150)), range(x.shape[1]), 0)
    assert np.array_equal(rows.rows, order)
