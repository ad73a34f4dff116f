import math
from decimal import Decimal

import numpy as np
import pytest

from wekalike.java.arithmetic import divide, exp, log, total, weka_order
from wekalike.java.random import Random
from wekalike.java.text import cut, escape, java_hash, quote, unescape


def test_draws_are_javas():
    assert Random(1).next_int() == -1155869325
    assert Random(1).next_double() == 0.7308781907032909
    assert Random(1).draws_below(10, 5).tolist() == [5, 8, 7, 3, 4]
    assert Random(1).draws_below(16, 3).tolist() == [11, 1, 6]
    assert Random(1).permutation(10).tolist() == [6, 9, 7, 8, 4, 2, 0, 3, 1, 5]


def test_the_logarithm_is_correctly_rounded():
    chance = np.random.default_rng(1)
    misrounded_by_glibc = [9170, 136837, 141614, 147674]
    numbers = [*misrounded_by_glibc, 1, 2, 0.5, 1e-300, 1e300, *chance.uniform(0.98, 1.02, 3000)]
    for number in [*numbers, *np.exp(chance.uniform(-15, 15, 6000))]:
        assert log(number) == float(Decimal(number).ln())


def test_exp_is_javas_where_the_c_library_differs():
    expected = [0.5488116360940265, 0.02085836942521472, 41772.771218515496, math.inf, 0]
    assert exp([-0.6, -3.87, 10.64, 800, -800]).tolist() == expected


def test_equal_keys_come_in_wekas_order():
    assert weka_order([2, 1] * 4).tolist() == [3, 5, 7, 1, 2, 6, 4, 0]


def test_sorting_puts_missing_values_last():
    keys = np.random.default_rng(0).integers(0, 50, 1000).astype(float)
    keys[::7] = np.nan
    np.testing.assert_array_equal(keys[weka_order(keys)], np.sort(keys))


def test_sums_run_from_left_to_right():
    assert total([1e16, *[1.0] * 100]) == 1e16


def test_division_by_zero_gives_a_value():
    assert divide(-1, 0) == -math.inf
    assert math.isnan(divide(0, 0))


@pytest.mark.parametrize(
    ("text", "quoted"),
    [("a;b", "a;b"), ("", "''"), ("?", "'?'"), ("a b", "'a b'"), ("5%\n", r"'5\%\n'")],
)
def test_quoting(text, quoted):
    assert quote(text) == quoted
    assert unescape(escape(text)) == text


def test_text_counts_in_utf16_units():
    assert java_hash("7.7,3,6.1,2.3,Iris-virginica") == -2058350227
    assert java_hash("\U0001f600") == 31 * 0xD83D + 0xDE00
    assert cut("a\U0001f600b", 3) == "a\U0001f600"
