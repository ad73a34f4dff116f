"""The float32 kernels against the textbook formulas, in NumPy's float64."""

import numpy as np
import pytest

from wekalike.plugin import Random
from wekalike_plugins.common.network._network import (
    AdamTrainer,
    MomentumTrainer,
    Predictor,
)
from wekalike_plugins.common.network.encoding import Inputs
from wekalike_plugins.common.network.piecewise import ramp_means

NUMBERS, LABELS, ROWS = 5, 4, 150
KNOTS = (3, 5)
SIZES = [(3, 1), (16, 3), (37, 18)]


def problem(units, outputs, binned=False):
    generator = np.random.default_rng(0)
    numbers = generator.normal(size=(ROWS, NUMBERS)).astype(np.float32)
    labels = generator.integers(-1, LABELS, (ROWS, 1))
    inputs = Inputs(numbers, np.where(labels < 0, -1, NUMBERS + labels).astype(np.int32))
    columns = [numbers, labels == np.arange(LABELS)]
    if binned:
        positions = (2 * numbers[:, :2] + 1).clip(0, np.subtract(KNOTS, 1)).astype(np.float32)
        starts = np.cumsum([NUMBERS + LABELS, *KNOTS])
        inputs = inputs._replace(positions=positions, knot_starts=starts)
        for place, count in enumerate(KNOTS):
            ramps = (positions[:, [place]] + 1 - np.arange(count)).clip(0, 1)
            columns.append(ramps - ramps.mean(axis=0))
    dense = with_ones(np.hstack(columns))
    targets = generator.dirichlet(np.ones(outputs + 1), ROWS)[:, :outputs]
    if outputs > 1:
        targets /= targets.sum(axis=1, keepdims=True)
    shapes = [(dense.shape[1], units), (units + 1, outputs)]
    start = [generator.uniform(-0.5, 0.5, shape) for shape in shapes]
    return inputs, dense, targets.astype(np.float32), start


def with_ones(values):
    return np.hstack([values, np.ones((len(values), 1))])


def logistic(sums):
    return 1 / (1 + np.exp(-sums))


def adam_trainer(units, outputs, binned):
    inputs, dense, targets, start = problem(units, outputs, binned)
    means = ramp_means(inputs, dense.shape[1] - 1)
    trainer = AdamTrainer(*start, inputs, targets, outputs > 1, means)
    trainer.train(np.arange(ROWS), 0.01, 0.01)
    return trainer


def adam_weights(units, outputs):
    return adam_trainer(units, outputs, binned=True).weights()


def momentum_weights(units, outputs):
    inputs, _, targets, start = problem(units, outputs)
    trainer = MomentumTrainer(*start, inputs, targets, np.linspace(0, 2, ROWS), 0.2, 0.5)
    trainer.train(np.arange(ROWS), 1, Random(1))
    return trainer.weights()


@pytest.mark.parametrize(("units", "outputs"), SIZES)
@pytest.mark.parametrize("rectified", [True, False])
def test_forward_pass(units, outputs, rectified):
    inputs, dense, _, (hidden, output) = problem(units, outputs)
    values = np.maximum(dense @ hidden, 0) if rectified else logistic(dense @ hidden)
    sums = Predictor(hidden, output, rectified).sums(inputs)
    np.testing.assert_allclose(sums, with_ones(values) @ output, atol=1e-5)


@pytest.mark.parametrize(("units", "outputs"), SIZES)
@pytest.mark.parametrize("binned", [False, True])
def test_adam_steps(units, outputs, binned):
    inputs, dense, targets, weights = problem(units, outputs, binned)
    means, squares = [0, 0], [0, 0]
    for step, first in enumerate(range(0, ROWS, 64), 1):
        batch = slice(first, first + 64)
        values = with_ones(np.maximum(dense[batch] @ weights[0], 0))
        result = values @ weights[1]
        if outputs > 1:
            result = np.exp(result) / np.exp(result).sum(axis=1, keepdims=True)
        errors = (result - targets[batch]) / 64
        hidden_errors = (errors @ weights[1].T * (values > 0))[:, :-1]
        for layer, slope in enumerate([dense[batch].T @ hidden_errors, values.T @ errors]):
            means[layer] = 0.9 * means[layer] + 0.1 * slope
            squares[layer] = 0.999 * squares[layer] + 0.001 * slope**2
            spread = np.sqrt(squares[layer] / (1 - 0.999**step)) + 1e-8
            weights[layer] -= 0.01 * means[layer] / (1 - 0.9**step) / spread
    found = Predictor(*adam_trainer(units, outputs, binned).weights(), True).sums(inputs)
    expected = with_ones(np.maximum(dense @ weights[0], 0)) @ weights[1]
    np.testing.assert_allclose(found, expected, atol=1e-4)


@pytest.mark.parametrize(("units", "outputs"), SIZES)
def test_momentum_steps(units, outputs):
    _, dense, targets, weights = problem(units, outputs)
    steps, row_weights = [0, 0], np.linspace(0, 2, ROWS)
    for row in Random(1).permutation(ROWS):
        values = np.append(logistic(dense[row] @ weights[0]), 1)
        result = logistic(values @ weights[1])
        errors = (targets[row] - result) * result * (1 - result)
        hidden_errors = (weights[1] @ errors * values * (1 - values))[:-1]
        for layer, pair in enumerate([(dense[row], hidden_errors), (values, errors)]):
            steps[layer] = 0.2 * row_weights[row] * np.outer(*pair) + 0.5 * steps[layer]
            weights[layer] += steps[layer]
    for found, expected in zip(momentum_weights(units, outputs), weights, strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize(("units", "outputs"), SIZES)
@pytest.mark.parametrize("train", [adam_weights, momentum_weights])
@pytest.mark.parametrize("level", ["plain", "avx2"])
def test_vector_level_changes_no_bit(units, outputs, train, level, monkeypatch):
    expected = train(units, outputs)
    monkeypatch.setenv("WEKALIKE_SIMD", level)
    for found, wanted in zip(train(units, outputs), expected, strict=True):
        np.testing.assert_array_equal(found, wanted)
