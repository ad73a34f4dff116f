import numpy as np
import pytest

import wekalike
from wekalike.classifiers import (
    SGD,
    GaussianProcesses,
    SimpleLinearRegression,
    SMOreg,
    VotedPerceptron,
)
from wekalike.kernels import NormalizedPolyKernel, PolyKernel, Puk
from wekalike.parallel import set_threads
from wekalike.plugin import Attribute, CapabilityError, DataError, Dataset, Header, Kernel


def pairs(x, y, labels=None):
    target = Attribute.nominal("y", labels) if labels else Attribute("y")
    cells = np.column_stack([x, np.broadcast_to(y, len(x))]).astype(float)
    return Dataset(Header("pairs", (Attribute("x"), target), 1), cells)


class DotProduct(Kernel):
    def matrix(self, x, z):
        return (x[:, None] * z).sum(axis=2)


def test_a_line_predicts_the_mean_for_a_missing_value():
    fitted = SimpleLinearRegression().fit(pairs([1, 2, 3], [101, 102, 103]))
    assert fitted.predict(pairs([np.nan], 0)).tolist() == [102]
    assert "Predicting 102 if" in str(fitted)


def test_a_line_prints_a_small_slope():
    assert "0.001 * x" in str(SimpleLinearRegression().fit(pairs([0, 1000, 2000], [1, 2, 3])))


@pytest.mark.parametrize("scheme", [SMOreg(), GaussianProcesses(), SMOreg(scaling=1, kernel=Puk())])
def test_a_constant_class_is_predicted(scheme):
    data = pairs([1, 2, 3], 5)
    assert scheme.fit(data).predict(data).tolist() == [5, 5, 5]


def test_a_process_keeps_the_digits_of_a_large_class():
    data = pairs(np.arange(20), 1.6e12 + 1000 * np.arange(20))
    assert round(GaussianProcesses().fit(data).predict(data)[-1] - 1.6e12) == 13963


@pytest.mark.parametrize("kind", [SMOreg, GaussianProcesses])
def test_puk_takes_nearly_equal_rows(kind):
    data = pairs([0, 0.3, 0.30000000001, 1], [1, 2, 2, 4])
    predictions = kind(kernel=Puk()).fit(data).predict(data)
    assert predictions[2] == pytest.approx(predictions[1])


def test_the_cosine_of_a_row_of_zeros_is_zero():
    rows = np.array([[0.0, 0], [3, 4], [4, 3]])
    assert NormalizedPolyKernel().matrix(rows[:2], rows[1:]).tolist() == [[0, 0], [1, 0.96]]


def test_a_linear_process_equals_one_through_all_pairs_of_rows():
    cpu = wekalike.load_dataset("cpu")
    data = cpu.with_weights(np.arange(len(cpu)) % 3 / 2)
    ridge, pairwise = (
        GaussianProcesses(noise=0.2, kernel=kernel).fit(data)
        for kernel in (PolyKernel(), DotProduct())
    )
    assert ridge.predict(cpu) == pytest.approx(pairwise.predict(cpu))
    ours, theirs = (each.densities(cpu).log_density(cpu.targets) for each in (ridge, pairwise))
    assert ours == pytest.approx(theirs)


@pytest.mark.parametrize("kernel", [PolyKernel(), Puk()])
def test_threads_and_vector_level_change_no_bit_of_a_process(load, monkeypatch, kernel):
    data, results = load("diabetes").with_class(1), set()
    for threads, level in enumerate(["plain", "avx2", "avx512"], 1):
        set_threads(threads)
        monkeypatch.setenv("WEKALIKE_SIMD", level)
        fitted = GaussianProcesses(kernel=kernel).fit(data)
        results.add((str(fitted), fitted.densities(data).intervals(0.9).highs.tobytes()))
    assert len(results) == 1


@pytest.mark.parametrize("wrapper", ["FilteredClassifier -F Center", "InputMappedClassifier"])
def test_a_wrapper_passes_densities_on(wrapper):
    data = pairs(np.arange(9), np.arange(9) ** 2)
    name, _, options = wrapper.partition(" ")
    scheme = getattr(wekalike.classifiers, name).from_options(f"{options} -W GaussianProcesses")
    wrapped, plain = (
        each.fit(data).densities(data).intervals(0.9).highs for each in (scheme, scheme.base)
    )
    assert wrapped == pytest.approx(plain)


def test_descent_says_that_it_diverged():
    with pytest.raises(DataError, match="diverged"):
        SGD(loss=2, unscaled=True).fit(wekalike.load_dataset("cpu"))


def test_descent_reaches_a_class_far_from_zero():
    data = pairs(np.arange(20), 1e9 + np.arange(20))
    assert SGD(loss=3).fit(data).predict(data) - 1e9 == pytest.approx(np.arange(20), abs=0.2)


def test_descent_goes_on_from_no_rows():
    data = pairs([1, 2], [3, 5])
    fitted = SGD(loss=2, learning_rate=0.1, penalty=1).fit(data.take([])).update(data)
    # The second row has the residual 4.1, and shrinks the slope by 0.1 / 2.
    assert [*fitted.model.slopes, fitted.model.intercept] == pytest.approx([0.285 + 0.82, 0.71])


@pytest.mark.parametrize("scheme", [SGD(), VotedPerceptron()])
@pytest.mark.parametrize("label", [0, 1])
def test_the_only_class_with_rows_is_predicted(scheme, label):
    fitted = scheme.fit(pairs([1, 2, 3], label, "ab"))
    assert fitted.predict(pairs([-100, 2, 100], 0, "ab")).tolist() == [label] * 3


@pytest.mark.parametrize("scheme", [SGD(), VotedPerceptron()])
def test_three_classes_are_refused_with_the_cure(scheme):
    with pytest.raises(CapabilityError, match="MultiClassClassifier -W"):
        scheme.fit(wekalike.load_dataset("iris"))


@pytest.mark.parametrize(("scale", "shift"), [(1e-8, 0), (1, 1.6e9)])
def test_a_perceptron_learns_in_any_units(scale, shift):
    data = pairs(np.arange(40) * scale + shift, np.arange(40) >= 20, "ab")
    assert (VotedPerceptron(passes=10).fit(data).predict(data) == data.y).mean() > 0.9


def test_descent_names_the_loss_that_fits_the_class():
    with pytest.raises(CapabilityError, match="Use -F 2, 3 or 4"):
        SGD().fit(pairs([1, 2], [3, 4]))


def test_a_perceptron_refuses_a_kernel_that_overflows():
    with pytest.raises(DataError, match="no finite value"):
        VotedPerceptron(exponent=200).fit(pairs([100, 200], [0, 1], "ab"))


@pytest.mark.parametrize("kind", [SMOreg, GaussianProcesses])
def test_an_infinite_value_is_far_from_all_rows(kind):
    fitted = kind(kernel=Puk()).fit(pairs([1, 2, 3], [1, 2, 4]))
    infinite, far = fitted.predict(pairs([np.inf, 1e9], 0))
    assert infinite == pytest.approx(far)
