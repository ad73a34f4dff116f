"""PART, JRip and the list of rules that both learn."""

import dataclasses

import numpy as np
import pytest

from wekalike import WekalikeWarning
from wekalike.classifiers import PART, JRip
from wekalike.plugin import (
    Attribute,
    CapabilityError,
    Dataset,
    Header,
    Kind,
    OptionError,
    SparseCells,
)
from wekalike_plugins.classifiers.rules._ripper.condition_count import possible_conditions
from wekalike_plugins.classifiers.rules._rule_list import Condition, Rule, RuleList
from wekalike_plugins.common.c45.training_set import TrainingSet
from wekalike_plugins.common.tree import NodeKind

HEADER = Header(
    "test", (Attribute("x"), Attribute("y"), Attribute("class", Kind.NOMINAL, ("a", "b"))), 2
)
RULES = RuleList.of(
    [
        Rule([Condition(NodeKind.AT_MOST, 0, 1.0, branch=0, share=0.25)], [0], [1.0], 0, 1, 0),
        Rule([Condition(NodeKind.BELOW, 1, 5.0, branch=1)], [0, 1], [0.5, 0.5], 0, 2, 1),
        Rule([], [1], [1.0], 1, 1, 0),
    ]
)
learners = pytest.mark.parametrize("learner", [PART, JRip])


def dataset(*rows):
    return Dataset(HEADER, np.array(rows, dtype=float))


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ((1, 9), [1, 0]),
        ((2, 5), [0.5, 0.5]),
        ((2, 4), [0, 1]),
        ((2, np.nan), [0, 1]),
        ((np.nan, 5), [0.625, 0.375]),
    ],
)
def test_each_rule_answers_for_what_earlier_ones_leave(row, expected):
    RULES.validate(HEADER)
    data = dataset((*row, np.nan))
    assert RULES.distribution(data).tolist() == [expected]
    assert RULES.predict(data).tolist() == [np.argmax(expected)]


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("condition_starts", 1, "out of order"),
        ("entry_starts", -1, "out of order"),
        ("kinds", NodeKind.LEAF, "does not fit its attribute"),
        ("kinds", NodeKind.EACH_LABEL, "does not fit its attribute"),
        ("attributes", 2, "does not have"),
        ("branches", 2, "names a branch"),
        ("entry_classes", 2, "a class that"),
        ("labels", -1, "a class that"),
    ],
)
def test_a_forged_cell_is_refused(field, value, message):
    array = getattr(RULES, field).copy()
    array[0] = value
    with pytest.raises(ValueError, match=message):
        dataclasses.replace(RULES, **{field: array}).validate(HEADER)


@learners
@pytest.mark.parametrize("field", [field.name for field in dataclasses.fields(RuleList)])
@pytest.mark.parametrize("forge", [lambda array: array[:-1], np.float32])
def test_a_forged_array_is_refused(learner, field, forge, load):
    fitted = learner().fit(load("labor"))
    rules = fitted.model.rules
    rules = dataclasses.replace(rules, **{field: forge(getattr(rules, field))})
    with pytest.raises(ValueError, match=r"wrong type|starts|do not fit"):
        dataclasses.replace(fitted.model, rules=rules).validate(fitted.header)


@learners
@pytest.mark.parametrize("name", ["labor", "soybean", "glass"])
def test_sparse_storage_gives_the_same_rules(learner, name, load):
    data = load(name)
    # Rows that are marked as sparse hash differently, and so would seed JRip differently.
    cells, marks = SparseCells.from_dense(data.values), np.zeros(len(data), dtype=bool)
    sparse = Dataset(data.header, cells, sparse_rows=marks)
    assert learner().fit(sparse).describe() == learner().fit(data).describe()


@learners
def test_a_sparse_table_too_large_to_rank_in_full(learner):
    rows, width = 6000, 6000
    words = [Attribute(f"w{number}") for number in range(width - 1)]
    header = Header("text", (*words, HEADER.class_attribute), width - 1)
    columns = [
        [7, 100 + row % 5000, width - 1] if row % 8 == 0 else [row % 7] for row in range(rows)
    ]
    listed = np.concatenate(columns).astype(np.int32)
    starts = np.cumsum([0, *map(len, columns)])
    data = Dataset(header, SparseCells(starts, listed, np.ones(len(listed)), width))
    fitted = learner().fit(data)
    assert fitted.model.rule_count == 2
    assert "w7 " in fitted.describe()
    np.testing.assert_array_equal(fitted.predict(data), data.y)
    # The first row has w7 and w100, and the second w1; every other column is constant.
    assert possible_conditions(TrainingSet(data.take([0, 1, 1]))) == 2 * (width - 1 + 3)


@pytest.mark.parametrize(("learner", "summary"), [(PART, "Number of rules: 3\n"), (JRip, None)])
def test_measures_and_summary(learner, summary, load):
    fitted = learner().fit(load("iris"))
    assert fitted.model.measures(fitted.header) == {"NumRules": 3}
    assert fitted.model.summary(fitted.header) == summary


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("PART -R", "PART has no -R"),
        ("PART -N 5", "-N has no effect"),
        ("PART -U -C 0.1", "-C has no effect"),
        (f"JRip -S {2**63}", "64 bits"),
        ("JRip -F 0", "-F"),
    ],
)
def test_options_that_do_not_fit_are_refused(line, message, cli):
    result = cli(f"{line} -t iris.arff")
    assert result.status != 0
    assert message in result.err


def test_part_says_that_its_seed_is_idle(load):
    with pytest.warns(WekalikeWarning, match="-Q has no effect"):
        PART(holdout_seed=5).fit(load("iris"))


def test_part_takes_the_sign_of_zero_from_the_sorted_rows():
    data = dataset((0, 3, 0), (0, 2, 0), (-0.0, 1, 0), (1, 1.5, 1), (1, 2.5, 1), (1, 3.5, 1))
    assert "x <= -0: a (3.0)" in PART().fit(data).describe()


def test_jrip_takes_any_long_as_its_seed():
    assert JRip(shuffle_seed=-(2**63)).shuffle_seed == -(2**63)
    with pytest.raises(OptionError, match="not a whole number"):
        JRip(shuffle_seed=1.5)


def test_jrip_needs_a_row_per_fold(load):
    with pytest.raises(CapabilityError, match=r"each of its 3 folds, and there are 2\. Lower -F"):
        JRip().fit(load("iris").take([0, 60]))


def test_jrip_counts_both_zeros_among_its_possible_conditions():
    data = dataset((0, -0.0, 0), (-0.0, -0.0, 1), (1, np.nan, 1))
    assert possible_conditions(TrainingSet(data)) == 2 * 3 + 2 * 1
    assert possible_conditions(TrainingSet(data.take([0, 2]))) == 2 * 2 + 2 * 1


def test_a_default_rule_without_rows_predicts_its_class():
    data = dataset(*[(1, 1, 0)] * 3, *[(1, 1, 1)] * 4)
    fitted = JRip(no_error_check=True, unpruned=True).fit(data)
    rules = fitted.model.rules
    assert " => class=b (0.0/0.0)" in fitted.describe()
    assert (rules.entry_classes[-1], rules.entry_probabilities[-1]) == (1, 1)
