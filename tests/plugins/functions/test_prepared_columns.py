import numpy as np
import pytest

from wekalike.classifiers import SMO, IBk, LinearRegression, Logistic, NaiveBayes
from wekalike.classifiers import MultilayerPerceptron as Perceptron
from wekalike.kernels import RBFKernel
from wekalike.plugin import Dataset, SparseCells
from wekalike_plugins.common import preparation


@pytest.mark.parametrize(
    ("scheme", "name"),
    [(Logistic(max_iterations=1), "labor"), (LinearRegression(), "cpu.with.vendor")],
)
@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("table_cells", [0, 2**18])
def test_the_columns_are_what_the_filters_give(
    load, monkeypatch, scheme, name, sparse, table_cells
):
    monkeypatch.setattr(preparation, "_MOST_CELLS_PER_TABLE", table_cells)
    monkeypatch.setattr(preparation, "_CELLS_PER_BATCH", 1)
    steps, cells = scheme.fit(load(name)).model.preparation, load(name).values.copy()
    cells[np.random.default_rng(0).random(cells.shape) < 0.1] = np.nan
    cells[:2, 1] = np.inf, -1e200
    data = Dataset(load(name).header, SparseCells.from_dense(cells) if sparse else cells)
    batches = steps.feature_columns(data, 1e150)
    found = np.hstack([columns[:, : rows.stop - rows.start] for rows, columns in batches])
    assert np.array_equal(found.T, steps.transform(data).x.clip(-1e150, 1e150))


@pytest.mark.parametrize(
    "scheme",
    [Logistic(), NaiveBayes(), Perceptron(epochs=3), SMO(kernel=RBFKernel(gamma=50)), IBk()],
    ids=repr,
)
def test_vector_width_and_batch_change_no_bit(load, monkeypatch, scheme):
    training, cells = load("wine"), load("wine").values.copy()
    cells[:, :-1] *= np.random.default_rng(0).choice([1, 1, 1, 1.5, 5, -99], cells[:, :-1].shape)
    rows, results = Dataset(training.header, cells), []
    for level in ("plain", "avx2", "avx512"):
        monkeypatch.setenv("WEKALIKE_SIMD", level)
        fitted = scheme.fit(training)
        results.append(fitted.distribution(rows))
    assert all(np.array_equal(each, results[0]) for each in results)
    assert np.array_equal(fitted.distribution(rows.take([77])), results[0][77:78])
