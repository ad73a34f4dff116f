from dataclasses import replace

import numpy as np
import pytest

from wekalike import Evaluator, Search, set_threads
from wekalike.data import Attribute, Dataset, Kind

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


@pytest.mark.parametrize(("evaluator", "search"), EVALUATORS[:1] + EVALUATORS[2:])
@pytest.mark.parametrize(("factor", "shift"), [(2.0**-30, 0), (1, 2.0**30)])
def test_units_and_origin_change_no_merit(load, evaluator, search, factor, shift):
    iris = load("iris")
    cells = np.round(iris.values * [10, 10, 10, 10, 1])
    plain = Dataset(iris.header, cells.copy())
    cells[:, :4] = cells[:, :4] * factor + shift
    assert ranking(evaluator, search, Dataset(iris.header, cells)) == ranking(
        evaluator, search, plain
    )


def test_the_wrapper_selects_for_a_class_of_small_values(load):
    cpu = load("cpu")
    wrapper = Evaluator.from_spec("WrapperSubsetEval -B IBk -F 2 -T -1")
    plain, small = (
        Search.from_spec("BestFirst -N 1").select(wrapper, cpu.with_targets(cpu.targets * factor))
        for factor in (1, 1e-12)
    )
    assert small.columns == plain.columns != ()
    merits = [float(each.search_text.split()[-1]) for each in (plain, small)]
    assert merits[1] * 1e12 == pytest.approx(merits[0], rel=0.01)


@pytest.mark.parametrize("options", ["", "-IRClass 3"])
def test_a_subset_that_never_predicts_a_class_can_be_beaten(cli, options):
    report = cli(
        f"WrapperSubsetEval -i iris.arff -s GreedyStepwise -B OneR -E f-meas {options}"
    ).out
    assert "petalwidth" in report


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ("CfsSubsetEval -c 1 -s 'BestFirst -D 0'", "Start set: 2,3,4,5"),
        ("CfsSubsetEval -c 3 -s 'BestFirst -D 0'", "Start set: 1,2,4,5"),
        ("CfsSubsetEval -c 2 -s 'GreedyStepwise -P 4,3,1'", "Start set: 4,3,1"),
        ("ReliefFAttributeEval -c 1 -s 'Ranker -P 3'", "Ignored attributes: 3"),
        (
            "InfoGainAttributeEval -s 'Ranker -T 1e-5'",
            "Threshold for discarding attributes:  0.00001",
        ),
    ],
)
def test_a_search_prints_the_settings_that_it_used(cli, options, line):
    assert f"\t{line}\n" in cli(f"{options} -i iris.arff").out


def test_backward_ranking_puts_the_most_useful_attribute_first(cli):
    report = cli("CfsSubsetEval -i vote.arff -s 'GreedyStepwise -B -R -N 1'").out
    assert "Selected attributes: 4 : 1\n" in report


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("WrapperSubsetEval -i iris.arff -s BestFirst -E kappa", "-E"),
        ("WrapperSubsetEval -i iris.arff -s BestFirst -E corr-coeff", "numeric class"),
        ("WrapperSubsetEval -i iris.arff -s BestFirst -E auc -IRClass rose", "rose"),
        ("WrapperSubsetEval -i cpu.arff -s BestFirst -E acc", "nominal class"),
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


@pytest.mark.parametrize(("evaluator", "search"), [EVALUATORS[0], *EVALUATORS[2:]])
def test_an_empty_column_keeps_its_place(load, evaluator, search):
    iris = load("iris")
    attributes = (Attribute("notes", Kind.STRING), *iris.header.attributes)
    cells = np.column_stack([np.full(len(iris), np.nan), iris.values])
    data = Dataset(replace(iris.header, attributes=attributes, class_index=5), cells, pools={0: ()})
    ours, plain = ranking(evaluator, search, data), ranking(evaluator, search, iris)
    assert [column for column, _ in ours[:2]] == [column + 1 for column, _ in plain[:2]]


def test_a_split_at_a_fraction_of_a_percent_is_obeyed(load):
    iris = load("iris")
    merits = [
        Evaluator.from_spec(f"ClassifierSubsetEval -percentage-split -P {percent}")
        .scorer(iris)
        .merit(())
        for percent in (66.6, 66, 90)
    ]
    assert merits[0] == merits[1] != merits[2]


def test_the_subset_classifier_needs_rows_to_test_on(cli):
    assert "needs test rows" in cli("ClassifierSubsetEval -i iris.arff -s BestFirst").err
