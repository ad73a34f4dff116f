"""LinearRegression, Logistic and SMO, and what the networks share with them."""

import numpy as np
import pytest

from wekalike.plugin import Attribute, Classifier, Dataset, Header


def dataset(x, y, labels=None, weights=None):
    x = np.asarray(x, dtype=float).reshape(len(x), -1)
    features = [Attribute(f"x{column}") for column in range(x.shape[1])]
    target = Attribute.nominal("y", tuple(labels)) if labels else Attribute("y")
    return Dataset(Header("r", (*features, target), x.shape[1]), np.column_stack([x, y]), weights)


def fit(spec, data):
    return Classifier.from_spec(spec).fit(data)


def words_after(text, title):
    return text.split(title, 1)[1].split()


@pytest.fixture
def points():
    x = np.random.default_rng(1).normal(size=(80, 3))
    return x[:, :2], 2 * x[:, 0] - x[:, 1] + x[:, 2]


@pytest.mark.parametrize("options", ["", "-S 1", "-S 2", "-use-qr"])
@pytest.mark.parametrize(("rows", "noise"), [(40, 0.1), (8, 0)])
def test_regression_keeps_correlated_columns_that_it_needs(options, rows, noise):
    first, change, error = np.random.default_rng(1).normal(size=(3, rows))
    data = dataset(np.column_stack([20 * first, 20 * first + change]), change + noise * error)
    slopes = fit(f"LinearRegression {options}", data).model.slopes
    assert slopes == pytest.approx([-1, 1], abs=0.05)


def test_regression_drops_a_correlated_column_that_adds_little():
    first, change, error = np.random.default_rng(1).normal(size=(3, 60))
    data = dataset(np.column_stack([first, first + change / 100]), first + change / 10 + error / 5)
    assert len(fit("LinearRegression -S 1", data).model.slopes) == 1


@pytest.mark.parametrize("weight", [0, 1e-9])
def test_rows_without_weight_do_not_choose_the_columns(points, weight):
    x, y = points
    weights = np.repeat([weight, 1], len(y))
    padded = dataset(np.vstack([x, x]), np.concatenate([-50 * y, y]), weights=weights)
    assert str(fit("LinearRegression", padded)) == str(fit("LinearRegression", dataset(x, y)))


@pytest.mark.parametrize(("x_shift", "y_shift"), [(1e9, 0), (0, 1e12), (1e9, 1e4), (1e9, 1e9)])
def test_offsets_leave_the_slopes_of_a_regression(points, x_shift, y_shift):
    x, y = points
    expected = fit("LinearRegression", dataset(x, y)).model.slopes
    slopes = fit("LinearRegression", dataset(x + x_shift, y + y_shift)).model.slopes
    assert slopes == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("spec", ["LinearRegression -S 1", "Logistic"])
def test_a_constant_with_gaps_is_a_constant(points, spec):
    x, y = points
    y, labels = (y > 0, "ab") if spec == "Logistic" else (y, None)
    plain = dataset(x, y, labels)
    padded = dataset(np.column_stack([x, np.where(x[:, 0] > 1, np.nan, 0.1)]), y, labels)
    expected = fit(spec, plain).distribution(plain)
    assert fit(spec, padded).distribution(padded) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("spec", ["Logistic", "Logistic -S", "SMO -N 2", "SMO -N 2 -K RBFKernel"])
def test_an_offset_leaves_the_probabilities(points, spec):
    x, y = points
    plain, moved = dataset(x, y > 0, "ab"), dataset(x + 1.7e9, y > 0, "ab")
    expected = fit(spec, plain).distribution(plain)
    assert fit(spec, moved).distribution(moved) == pytest.approx(expected, abs=1e-4)


def test_a_machine_prints_its_threshold_for_the_columns_as_given():
    text = str(fit("SMO -N 2", dataset([1e9, 1e9 + 2], [0, 1], "ab")))
    assert words_after(text, "vectors.")[:5] == ["1", "*", "x0", "-", "1000000001"]


def test_small_terms_print_with_their_digits():
    x = np.arange(10.0)
    text = str(fit("LinearRegression", dataset(x, 3e-6 * x + 2e-7)))
    assert words_after(text, "y =") == ["0.000003", "*", "x0", "+", "0.0000002"]
    text = str(fit("SMO -N 2", dataset([0, 1e6], [0, 1], "ab")))
    assert words_after(text, "vectors.")[:5] == ["0.000002", "*", "x0", "-", "1"]
    text = str(fit("Logistic", dataset([0, 0, 1e6, 1e6, 1e6], [0, 1, 0, 0, 1], "ab")))
    assert words_after(text, "x0")[0] == "0.000000693"


def test_rounding_noise_prints_as_zero():
    x = np.arange(10.0)
    assert words_after(str(fit("LinearRegression", dataset(x, 2 * x))), "+") == ["0"]


@pytest.mark.parametrize("labels", ["ab", "abc"])
@pytest.mark.parametrize("shift", [1e5, 1e9, -1e9])
def test_an_intercept_prints_with_all_its_whole_digits(points, labels, shift):
    x, y = points
    fitted = fit("Logistic", dataset(x + shift, np.digitize(y, [0, 2][: len(labels) - 1]), labels))
    printed = words_after(str(fitted), "Intercept")[: len(labels) - 1]
    assert list(map(float, printed)) == pytest.approx(fitted.model.coefficients[:, 0], abs=1)


@pytest.mark.parametrize("labels", ["nabc", "abcn"])
@pytest.mark.parametrize("spec", ["Logistic -M 3", "SMO -M", "MLP -N 1", "TwoPhaseNetwork -N 1"])
def test_a_class_without_rows_is_never_predicted(points, spec, labels):
    x, y = points
    y = np.digitize(y, [-1, 1]) + labels.index("a")
    fitted = fit(spec, dataset(x, y, labels))
    far = dataset(np.vstack([x * 1e4, [[np.inf, 0], [np.inf, np.inf]]]), [*y, 1, 1], labels)
    assert "n" not in fitted.predict_labels(far)
    assert fitted.distribution(far).sum(axis=1) == pytest.approx(1)
