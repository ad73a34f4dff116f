from dataclasses import replace

import numpy as np
import pytest

from wekalike.evaluation.runs import cross_validate
from wekalike.plugin import Attribute, DataError, Dataset, Header
from wekalike.plugin.options import WekalikeError
from wekalike_plugins.classifiers.functions.two_phase_network import TwoPhaseNetwork
from wekalike_plugins.common.network.encoding import standard_scaling, unit_scaling

NAN = np.nan
MIXED = Dataset(
    Header(
        "mixed",
        (
            Attribute("size"),
            Attribute.nominal("class", "ab"),
            Attribute.nominal("colour", "rgb"),
            Attribute("constant"),
            Attribute.nominal("windy", "ny"),
            Attribute("unknown"),
        ),
        class_index=1,
    ),
    np.array([[2, 0, 2, 7, 0, NAN], [6, 1, 0, 7, 1, NAN], [NAN, 0, NAN, NAN, NAN, NAN]]),
    np.array([3.0, 1, 1]),
)


def test_unit_scaling():
    inputs = unit_scaling(MIXED).encode(MIXED)
    assert inputs.numbers.tolist() == [[0, 0, 0, 0], [1, 0, 1, 0], [0.25, 0, 0.5, 0]]
    assert inputs.hot.tolist() == [[6], [4], [-1]]


def test_standard_scaling():
    expected = [[-(3**-0.5), 0, -1, 0], [3**0.5, 0, 1, 0], [0, 0, 0, 0]]
    np.testing.assert_allclose(standard_scaling(MIXED).encode(MIXED).numbers, expected, rtol=1e-6)


def test_learns_a_nominal_class(load):
    assert cross_validate(TwoPhaseNetwork(), load("iris"), 5).accuracy > 0.92


def test_learns_a_numeric_class(load):
    assert cross_validate(TwoPhaseNetwork(), load("cpu"), 3).correlation > 0.85


def test_size_is_searched_in_fives_unless_fixed(load):
    sizes = {TwoPhaseNetwork(seed=seed).fit(load("led7")).model.hidden_units for seed in range(4)}
    assert len(sizes) > 1
    assert sizes <= set(range(5, 51, 5))
    assert "7 logistic hidden units" in TwoPhaseNetwork(hidden_units=7).fit(load("iris")).describe()


def test_votes_give_the_winner_everything(load):
    iris = load("iris")
    winners = TwoPhaseNetwork().fit(iris).predict(iris).astype(int)
    np.testing.assert_array_equal(
        TwoPhaseNetwork(votes=True).fit(iris).distribution(iris), np.eye(3)[winners]
    )


def test_the_heavier_of_contradicting_rows_win():
    header = Header("clash", (Attribute("x"), Attribute.nominal("class", "ab")), 1)
    data = Dataset(header, np.array([[0.0, 0], [0, 1]] * 30))
    for weights, winner in (([5.0, 1], 0), ([1.0, 5], 1)):
        fitted = TwoPhaseNetwork().fit(data.with_weights(np.array(weights * 30)))
        assert fitted.predict(data)[0] == winner


def test_wild_new_values_give_probabilities(load):
    iris = load("iris")
    wild = Dataset(iris.header, np.array([[np.inf, -np.inf, 1e308, NAN, NAN]]))
    assert TwoPhaseNetwork().fit(iris).distribution(wild).sum() == pytest.approx(1)


def test_infinite_training_values_are_refused(load):
    cells = load("iris").values.copy()
    cells[3, 1] = np.inf
    with pytest.raises(DataError, match="'sepalwidth' has a value that is infinite"):
        TwoPhaseNetwork().fit(Dataset(load("iris").header, cells))


@pytest.mark.parametrize("field", ["hidden_weights", "output_weights"])
@pytest.mark.parametrize(
    "alter", [lambda array: array[1:], lambda array: array[:, 1:], np.ravel, np.float64]
)
def test_altered_weights_are_refused(field, alter):
    model = TwoPhaseNetwork().fit(MIXED).model
    model.validate(MIXED.header)
    with pytest.raises(ValueError, match=r"weights do not fit|no units"):
        replace(model, **{field: alter(getattr(model, field))}).validate(MIXED.header)


@pytest.mark.parametrize("field", ["offsets", "factors", "fills"])
@pytest.mark.parametrize("alter", [lambda array: array[1:], np.float32, lambda array: array * NAN])
def test_altered_scaling_is_refused(field, alter):
    model = TwoPhaseNetwork().fit(MIXED).model
    scaling = replace(model.scaling, **{field: alter(getattr(model.scaling, field))})
    with pytest.raises(ValueError, match="scal"):
        replace(model, scaling=scaling).validate(MIXED.header)


def test_an_absurd_size_is_refused():
    with pytest.raises(WekalikeError, match="GB of memory"):
        TwoPhaseNetwork(hidden_units=2**31 - 1).fit(MIXED)
