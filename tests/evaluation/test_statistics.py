import math

import numpy as np
import pytest

from wekalike.data import Attribute, Dataset, Header
from wekalike.errors import DataError
from wekalike.evaluation.confusion import Confusion
from wekalike.evaluation.costs import CostMatrix
from wekalike.evaluation.report import confusion_text
from wekalike.evaluation.runs import cross_validate
from wekalike.evaluation.statistics import Evaluation, Scored

LABELS = Header("r", (Attribute("size"), Attribute.nominal("class", "ab")), 1)
NUMBERS = Header("r", (Attribute("size"), Attribute("class")), 1)


def evaluation(actual, outputs, weights=None, header=LABELS):
    cells = np.column_stack([np.arange(len(actual)), actual]).astype(float)
    data = Dataset(header, cells, weights and np.array(weights))
    outputs = np.array(outputs, dtype=float).reshape(len(actual), -1)
    return Evaluation([Scored(data, outputs, np.full(header.outputs, 0.5))])


def test_statistics_are_numbers(load):
    result = cross_validate("J48", load("iris"))
    assert (result.correct, result.accuracy) == (144, 0.96)
    assert result.confusion.matrix.tolist() == [[49, 1, 0], [0, 47, 3], [0, 2, 48]]
    assert result.roc_areas.round(3).tolist() == [0.99, 0.952, 0.961]
    assert result.kappa == pytest.approx(0.94)


def test_rows_without_a_class_are_left_out_of_the_areas():
    result = evaluation([0, 1, np.nan, np.nan], [[0.9, 0.1], [0.2, 0.8], [1, 0], [1, 0]])
    assert (result.roc_areas.tolist(), result.prc_areas.tolist()) == ([1, 1], [1, 1])
    assert result.ignored == 2


def test_unclassified_rows_do_not_inflate_the_relative_errors():
    result = evaluation([0, 1], [[0.5, 0.5], [0, 0]])
    assert (result.unclassified, result.relative_absolute_error) == (1, 100)


def test_kappa_is_undefined_if_nothing_is_classified():
    assert math.isnan(evaluation([0, 1], np.zeros((2, 2))).kappa)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_correlation_survives_large_values(offset):
    actual, predicted = np.arange(10) + offset, np.repeat([2, 7], 5) + offset
    assert round(evaluation(actual, predicted, header=NUMBERS).correlation, 4) == 0.8704


@pytest.mark.parametrize(
    ("weights", "lines"),
    [
        ([1.7, 0.6], ["    a    b      <--", " 1.7  0    |    a = a", " 0    0.6  |    b = b"]),
        ([0.05, 0.02], [" a    b      <--", " 0.05 0    |    a = a", " 0    0.02 |    b = b"]),
    ],
)
def test_fractional_cells_keep_their_decimals(weights, lines):
    text = confusion_text(evaluation([0, 1], np.eye(2), weights))
    assert all(line.strip() in text for line in lines)


def test_costs_can_depend_on_the_row(tmp_path):
    (tmp_path / "cost").write_bytes(b"\xef\xbb\xbf% sizes\r\n2 2\r\n0 a1^2+1\r\n5 0\r\n")
    result = evaluation([1, 0, 0, 1], [[1, 0], [1, 0], [0, 1], [0, 0]])
    assert result.total_cost(CostMatrix.read(tmp_path / "cost", 2)) == 5 + 0 + 5 + 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 2\n0 1\n", "announces 2 rows"),
        ("2 2\n0 1\n5\n", "line 3"),
        ("0 2 4\n", "line 1"),
        ("1 1\n0\n", "2 by 2"),
        ("2 2\n0 open('x')\n1 0\n", "neither a number nor arithmetic"),
    ],
)
def test_bad_cost_files_are_explained(tmp_path, text, message):
    (tmp_path / "cost").write_text(text)
    with pytest.raises(DataError, match=message):
        evaluation([0], [1, 0]).total_cost(CostMatrix.read(tmp_path / "cost", 2))


def test_rates_of_weighted_rows_have_wekas_last_bits():
    confusion = Confusion(np.array([[0.1, 0.7], [0.2, 0.3]]), classified=1.3)
    assert confusion.false_positives[0] == (0.1 + 0.2) - 0.1 != 0.2
    assert confusion.false_positive_rate[0] == ((0.1 + 0.2) - 0.1) / (1.3 - (0.1 + 0.7))


def test_an_unknown_statistic_is_refused(cli):
    result = cli("ZeroR -t iris.arff -toggle kapa")
    assert (result.status, result.out) == (2, "")
    assert "Did you mean kappa?" in result.err
