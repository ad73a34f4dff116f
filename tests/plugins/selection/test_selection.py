from dataclasses import replace

import numpy as np
import pytest

from wekalike import set_threads
from wekalike.data import Attribute, Dataset, Kind
from wekalike_plugins.attribute_selection._evaluator import Evaluator
from wekalike_plugins.attribute_selection._search import Search

EVALUATORS = [
    ("InfoGainAttributeEval", "Ranker"),
    ("InfoGainAttributeEval -B", "Ranker"),
    ("GainRatioAttributeEval", "Ranker"),
    ("ReliefFAttributeEval -K 3", "Ranker"),
    ("CfsSubsetEval", "GreedyStepwise -R"),
]


def ranking(evaluator, search, data):
    return Search.from_spec(search).select(Evaluator.from_spec(evaluator), data).ranking


@pytest.mark.parametrize(("evaluator", "search"), EVALUATORS)
@pytest.mark.parametrize("name", ["glass", "labor"])
def test_sparse_rows_score_as_dense_ones_do(load, name, evaluator, search):
    dense = load(name)
    sparse = Dataset(dense.header, dense.sparse_cells())
    assert dict(ranking(evaluator, search, sparse)) == pytest.approx(
        dict(ranking(evaluator, search, dense))
    )


@pytest.mark.parametrize(("evaluator", "search"), EVALUATORS)
def test_threads_and_vector_level_change_no_merit(load, monkeypatch, evaluator, search):
    set_threads(3)
    expected = ranking(evaluator, search, load("diabetes"))
    set_threads(1)
    monkeypatch.setenv("WEKALIKE_SIMD", "plain")
    assert ranking(evaluator, search, load("diabetes")) == expected


def test_relief_scores_dates_as_numbers(load):
    numbers = load("cpu")
    dates = tuple(Attribute(name, Kind.DATE, date_format="yyyy") for name in numbers.header.names)
    dated = Dataset(replace(numbers.header, attributes=dates), numbers.values)
    merits = ranking("ReliefFAttributeEval", "Ranker", dated)
    assert merits == ranking("ReliefFAttributeEval", "Ranker", numbers)
    assert np.all([merit for _, merit in merits])


def test_backward_ranking_puts_the_most_useful_attribute_first(cli):
    report = cli("CfsSubsetEval -i vote.arff -s 'GreedyStepwise -B -R -N 1'").out
    assert "Selected attributes: 4 : 1\n" in report


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("WrapperSubsetEval -i iris.arff -s BestFirst -E kappa", "-E"),
        ("WrapperSubsetEval -i iris.arff -s BestFirst -E corr-coeff", "numeric class"),
        ("WrapperSubsetEval -i iris.arff -s BestFirst -E auc -IRClass rose", "rose"),
        ("CfsSubsetEval -i iris.arff", "BestFirst or GreedyStepwise"),
        ("CfsSubsetEval -i iris.arff -s 'GreedyStepwise -R -N 5'", "4 ranked"),
        ("InfoGainAttributeEval -i iris.arff -s BestFirst", "Ranker"),
        ("InfoGainAttributeEval -i cpu.arff", "numeric class"),
        ("InfoGainAttributeEval -i vote.arff -c 1", "missing class"),
        ("InfoGainAttributeEval", "-i FILE"),
    ],
)
def test_refusals_name_their_cause(cli, words, fault):
    result = cli(words)
    assert (result.status != 0, result.out) == (True, "")
    assert fault in result.err
