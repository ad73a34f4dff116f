import re
from dataclasses import replace

import numpy as np
import pytest

from wekalike.parallel import set_threads
from wekalike.plugin import (
    Attribute,
    CapabilityError,
    Classifier,
    DataError,
    Dataset,
    Header,
    Job,
    Kind,
    SparseCells,
    fit_many,
)
from wekalike.plugin.options import WekalikeError
from wekalike.plugin.roles import Roles
from wekalike.store import model_bytes, model_from_bytes
from wekalike_plugins.classifiers.meta.approximator import Approximator
from wekalike_plugins.common.network import tables

QUICK_BAG = "Bagging -I 3 -W MLP -- -N 30"
recipes = pytest.mark.parametrize("recipe", ["default", "published"])


def quick(recipe, base=QUICK_BAG, **options):
    return Approximator(recipe=recipe, synthetic_rows=1000, base=base, **options)


def test_the_default_teacher_is_bagging_over_the_mlp():
    named = Classifier.from_spec("Approximator -- Bagging -- MLP")
    assert Approximator() == named == Classifier.from_spec(named.spec())


def test_student_follows_a_forest_on_unseen_rows_at_a_fraction_of_its_size(load):
    training, test = load("segment-challenge"), load("segment-test")
    scheme = Approximator(base="RandomForest -I 30")
    forest, student = scheme.base.fit(training), scheme.fit(training)
    assert (student.predict(test) == forest.predict(test)).mean() > 0.95
    saved = model_bytes(student)
    assert len(saved) < min(12_000, len(model_bytes(forest)) / 5)
    loaded = model_from_bytes(saved)
    np.testing.assert_array_equal(loaded.distribution(test), student.distribution(test))
    assert loaded.describe() == student.describe()


@recipes
@pytest.mark.parametrize(("name", "base"), [("vote", "AdaBoostM1"), ("labor", QUICK_BAG)])
def test_nominal_attributes_and_missing_values(recipe, name, base, load):
    data, scheme = load(name), quick(recipe, base)
    assert (scheme.fit(data).predict(data) == scheme.base.fit(data).predict(data)).mean() > 0.9


@recipes
def test_numeric_class(recipe, load):
    data = load("cpu.with.vendor")
    data = data.with_targets(data.targets + 1e9)
    scheme = quick(recipe)
    teacher, student = scheme.base.fit(data).predict(data), scheme.fit(data).predict(data)
    assert (student - teacher).std() < 0.3 * teacher.std()
    assert abs((student - teacher).mean()) < 0.1 * teacher.std()


@recipes
@pytest.mark.parametrize("base", ["ZeroR", "OneR"])
def test_weights_reach_a_teacher_whether_or_not_it_can_use_them(recipe, base, load):
    iris = load("iris")
    weighted = iris.with_weights(np.where(iris.y == 1, 1000.0, 1))
    assert (quick(recipe, base).fit(weighted).predict(iris) == 1).all()


@recipes
def test_rows_without_weight_are_not_sampled(recipe, load):
    iris, scheme = load("iris"), quick(recipe)
    teacher = scheme.base.fit(iris)
    weighted = scheme.student_of(teacher, iris.with_weights(1.0 * (iris.y > 0)))
    subset = scheme.student_of(teacher, iris.take(iris.y > 0))
    np.testing.assert_array_equal(weighted.distribution(iris), subset.distribution(iris))


@recipes
def test_a_fitted_teacher_needs_no_classes_and_refuses_other_data(recipe, load):
    iris, scheme = load("iris"), quick(recipe)
    teacher = scheme.base.fit(iris)
    student = quick(recipe, "ZeroR").student_of(teacher, iris.blanked())
    assert model_bytes(student) == model_bytes(scheme.fit(iris))
    with pytest.raises(DataError):
        scheme.student_of(teacher, load("glass"))


@recipes
def test_the_seed_alone_fixes_the_result(recipe, load, monkeypatch):
    monkeypatch.setattr(tables, "_CELLS_PER_BLOCK", 20_000)
    labor = load("labor")
    set_threads(1)
    expected = model_bytes(quick(recipe).fit(labor))
    set_threads(4)
    monkeypatch.setenv("WEKALIKE_SIMD", "plain")
    same, other = fit_many([Job(quick(recipe, seed=seed), labor) for seed in (1, 2)])
    assert model_bytes(same) == expected
    assert not np.array_equal(other.distribution(labor), same.distribution(labor))


@recipes
def test_sparse_rows_give_the_same_student(recipe, load):
    dense = load("labor")
    sparse = Dataset(dense.header, SparseCells.from_dense(dense.values))
    found, expected = (quick(recipe).fit(data).distribution(data) for data in (sparse, dense))
    np.testing.assert_array_equal(found, expected)


@recipes
@pytest.mark.parametrize("name", ["iris", "cpu"])
@pytest.mark.parametrize(
    "cut", [lambda data: data.take([0]), lambda data: data.select([len(data.columns) - 1])]
)
def test_one_row_or_no_attribute(recipe, name, cut, load):
    data, scheme = cut(load(name)), quick(recipe, "ZeroR")
    if name == "iris" and len(data) > 1:
        data = data.take(slice(70))
    np.testing.assert_allclose(scheme.fit(data).predict(data), scheme.base.fit(data).predict(data))


def test_text_gives_both_sizes_and_no_agreement(load):
    fitted = quick("default", hidden_units=3).fit(load("iris"))
    text = fitted.describe()
    assert "56 inputs, 3 ReLU hidden units and 3 outputs (183 weights)" in text
    teacher = int(
        re.search(r"Teacher size in memory: (.+) bytes in 3 members", text)[1].replace(",", "")
    )
    assert teacher > 3 * 27 * 8
    assert f"Student size in memory: 1,031 bytes ({1031 / teacher:.2%} of the teacher's)" in text
    assert "agree" not in text.lower()
    measures = {"NumHiddenUnits": 3, "StudentBytes": 1031, "TeacherBytes": teacher}
    assert fitted.model.measures(fitted.header) == measures


@pytest.mark.parametrize("labels", ["vector", "scalar"])
def test_the_student_keeps_its_teachers_threshold(labels, load):
    data = load("diabetes")
    scheme = quick("default", "TuneThreshold --metric f1 -W Logistic", labels=labels)
    teacher, student = scheme.base.fit(data), model_from_bytes(model_bytes(scheme.fit(data)))
    moved = data.take(teacher.predict(data) != teacher.distribution(data).argmax(axis=1))
    assert len(moved) > 50
    assert (student.predict(moved) == teacher.predict(moved)).mean() > 0.8


def test_a_fitted_teacher_shares_its_encoding(load):
    iris, roles = load("iris"), Roles(ignore="1")
    scheme = quick("default", "J48")
    student = scheme.student_of(scheme.base.fit(iris, roles=roles), iris)
    assert model_bytes(student) == model_bytes(scheme.fit(iris, roles=roles))


def rule_data(values, labels):
    header = Header("rule", (Attribute("x"), Attribute.nominal("class", "ab")), 1)
    return Dataset(header, np.column_stack([values, labels]))


def test_a_missing_value_is_not_the_mean():
    values = np.append(np.linspace(-1, 1, 101), [np.nan] * 30)
    data = rule_data(values, np.isnan(values))
    student = quick("default", "OneR").fit(data)
    assert student.predict(rule_data([0, np.nan], [0, 0])).tolist() == [0, 1]


def test_thresholds_are_followed_beside_a_huge_outlier():
    values = np.append(np.arange(200.0), 1e15)
    data = rule_data(values, values // 50 % 2)
    assert (quick("default", "J48").fit(data).predict(data) == data.y).mean() > 0.9


@pytest.mark.parametrize(
    "damage",
    [
        lambda more: {"knots": more.knots[::-1]},
        lambda more: {"starts": more.starts + 1},
        lambda more: {"binned": more.binned - 1},
        lambda more: {"flagged": np.array([0])},
    ],
)
def test_inputs_that_do_not_fit_are_refused_before_a_kernel_reads_them(damage, load):
    fitted = quick("default", "J48", hidden_units=2).fit(load("iris"))
    network = fitted.model.network
    more = network.scaling.piecewise
    scaling = replace(network.scaling, piecewise=replace(more, **damage(more)))
    with pytest.raises(ValueError, match=r"knots|attribute"):
        replace(network, scaling=scaling).validate(fitted.header)


def test_refusals(load):
    header = Header("text", (Attribute("note", Kind.STRING), Attribute.nominal("class", "ab")), 1)
    with pytest.raises(CapabilityError, match="string attribute 'note'"):
        quick("default", "ZeroR").fit(Dataset(header, np.zeros((1, 2)), pools={0: ("hello",)}))
    with pytest.raises(CapabilityError, match="numeric class"):
        quick("default", "AdaBoostM1").fit(load("cpu"))
    with pytest.raises(DataError, match="at least one above zero"):
        quick("default").fit(load("iris").with_weights(np.zeros(150)))


@recipes
@pytest.mark.parametrize("option", ["hidden_units", "synthetic_rows"])
def test_absurd_sizes_are_refused_before_the_teacher_trains(recipe, option, load, monkeypatch):
    monkeypatch.setattr("wekalike.limits.memory_limit", lambda: 2**30)
    endless = Approximator(recipe=recipe, base="MLP -N 2000000000", **{option: 2**31 - 1})
    with pytest.raises(WekalikeError, match="GB of memory"):
        endless.fit(load("credit-g"))
