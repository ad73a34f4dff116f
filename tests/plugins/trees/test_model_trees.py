import numpy as np
import pytest

import wekalike
from wekalike.classifiers import M5P, M5Rules
from wekalike.plugin import Attribute, Dataset, Header

BOTH = pytest.mark.parametrize("kind", [M5P, M5Rules])
X = np.arange(20.0)


def table(target="y", **columns):
    header = Header("table", tuple(map(Attribute, columns)), list(columns).index(target))
    return Dataset(header, np.column_stack(list(columns.values())).astype(float))


@BOTH
def test_the_class_may_be_the_first_attribute(kind):
    data = table(y=2 * X, x=X)
    assert kind().fit(data).predict(data) == pytest.approx(2 * X, abs=1e-6)


@BOTH
def test_tiny_values_are_told_apart(kind):
    data = table(x=X * 1e-7, y=2 * X)
    assert kind().fit(data).predict(data) == pytest.approx(2 * X, abs=1e-6)


@BOTH
def test_a_step_in_a_large_class_is_found(kind):
    data = table(x=X, y=1e9 + (X > 9))
    fitted = kind(unsmoothed=True).fit(data)
    assert "x <= 9.5" in str(fitted)
    assert fitted.predict(data).tolist() == data.targets.tolist()


def test_a_tiny_class_gives_the_same_tree():
    cpu = wekalike.load_dataset("cpu")
    tiny = cpu.with_targets(cpu.targets * 2.0**-60)
    assert M5P().fit(tiny).predict(cpu) * 2.0**60 == pytest.approx(M5P().fit(cpu).predict(cpu))


def test_a_difference_of_close_attributes_is_one_line():
    random = np.random.default_rng(1)
    low, gap = random.random(200) * 10, random.random(200)
    data = table(low=low, high=low + gap, y=gap)
    assert M5P().fit(data).predict(data) == pytest.approx(gap, abs=1e-6)


@BOTH
def test_small_numbers_keep_digits_in_the_text(kind):
    assert "0.000002 * x" in str(kind().fit(table(x=X * 1e6, y=2 * X)))
    assert "x <= 0.00001" not in str(kind().fit(table(x=X * 1e-6, y=X > 9)))
    assert "x <= 0.000009" in str(kind().fit(table(x=X * 1e-6, y=X > 9)))


@BOTH
def test_the_text_can_do_without_decimals(kind):
    assert "CHMIN <= 7.5" in str(kind(decimal_places=0).fit(wekalike.load_dataset("cpu")))


@BOTH
def test_one_row_or_no_attribute_gives_the_mean(kind):
    assert kind().fit(table(x=[1], y=[4])).predict(table(x=[7], y=[0])).tolist() == [4]
    assert kind().fit(table(y=X)).predict(table(y=[0])).tolist() == [9.5]
