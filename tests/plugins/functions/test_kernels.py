import pickle

import numpy as np
import pytest

import wekalike
from wekalike.classifiers import SMO
from wekalike.kernels import PolyKernel, RBFKernel
from wekalike.plugin import DataError, Kernel


class OwnGaussian(Kernel):
    def matrix(self, x, z):
        return np.exp(-((x[:, None] - z) ** 2).sum(axis=2))


class DerivedGaussian(PolyKernel):
    matrix = OwnGaussian.matrix


class Transposed(Kernel):
    def matrix(self, x, z):
        return z @ x.T


class UnguardedCosine(Kernel):
    def matrix(self, x, z):
        with np.errstate(invalid="ignore"):
            return x @ z.T / np.outer(np.linalg.norm(x, axis=1), np.linalg.norm(z, axis=1))


class CentredOnTheBatch(Kernel):
    def matrix(self, x, z):
        return (x - x.mean(axis=0)) @ (z - z.mean(axis=0)).T


class OneSided(Kernel):
    def matrix(self, x, z):
        return x @ z.T + 1e-3 * x[:, :1]


class ADistance(Kernel):
    def matrix(self, x, z):
        return np.abs(x[:, None] - z).sum(axis=2)


@pytest.mark.parametrize(
    ("kernel", "check"),
    [
        (Transposed, "matrix"),
        (UnguardedCosine, "matrix"),
        (CentredOnTheBatch, "a pair alone"),
        (OneSided, "symmetry"),
        (ADistance, "positive semidefinite"),
    ],
)
def test_a_faulty_kernel_fails_its_check(kernel, check):
    assert wekalike.check_scheme(kernel).failures[0].check == check


def test_the_built_ins_give_their_formulas():
    x, z = np.random.default_rng(0).normal(size=(2, 40, 3))
    assert np.allclose(RBFKernel(gamma=1).matrix(x, z[:7]), OwnGaussian().matrix(x, z[:7]))
    assert np.allclose(PolyKernel(exponent=3, lower_order=True).matrix(x, z), (x @ z.T + 1) ** 3)


@pytest.mark.parametrize("kernel", [OwnGaussian(), DerivedGaussian()])
@pytest.mark.parametrize("name", ["wine", "hayes", "diabetes"])
def test_a_plugins_kernel_learns_what_the_same_built_in_does(load, kernel, name):
    own, built_in = (
        SMO(kernel=each, calibrate=True, tolerance=1e-7, calibration_folds=3).fit(load(name))
        for each in (kernel, RBFKernel(gamma=1))
    )
    assert own.model.machines.thresholds == pytest.approx(
        built_in.model.machines.thresholds, abs=1e-5
    )
    assert np.allclose(own.distribution(load(name)), built_in.distribution(load(name)), atol=1e-3)


def test_a_model_with_a_plugins_kernel_is_saved(load, tmp_path):
    fitted = SMO(kernel=OwnGaussian()).fit(iris := load("iris"))
    expected = fitted.distribution(iris)
    wekalike.save_model(fitted, tmp_path / "own.model")
    for copy in wekalike.load_model(tmp_path / "own.model"), pickle.loads(pickle.dumps(fitted)):
        assert np.array_equal(copy.distribution(iris), expected)
        assert "Kernel used:\n  OwnGaussian\n" in str(copy)


def test_a_kernel_that_gives_no_number_is_named():
    data = wekalike.from_numpy(np.array([[0.0], [1.0]]), np.array(["a", "b"]))
    with pytest.raises(DataError, match=r"UnguardedCosine\.matrix returned NaN"):
        SMO(kernel=UnguardedCosine()).fit(data)


def test_a_tiny_cache_is_counted_as_in_weka(load):
    fitted = SMO(kernel=RBFKernel(cache_size=3, gamma=2)).fit(load("diabetes"))
    assert "Number of kernel evaluations: 1604435 (0.044% cached)" in str(fitted)
