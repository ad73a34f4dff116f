import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wekalike.java.numbers import fixed, java_text, nonzero_num, num, parse_double, shortest_float32


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (100.0, "100.0"),
        (0.001, "0.001"),
        (-0.0, "-0.0"),
        (1e7, "1.0E7"),
        (4.9e-4, "4.9E-4"),
        (5e-324, "4.9E-324"),
        (2e23, "1.9999999999999998E23"),
        (2.0**-44, "5.6843418860808015E-14"),
        (274057221206994304.0, "2.74057221206994304E17"),
        (-math.inf, "-Infinity"),
        (math.nan, "NaN"),
    ],
)
def test_java_text(value, text):
    assert java_text(value) == text


@settings(derandomize=True, deadline=None)
@given(st.floats(allow_nan=False))
def test_java_text_reads_back(value):
    assert parse_double(java_text(value)) == value


@pytest.mark.parametrize(
    ("value", "plain", "padded", "exact"),
    [
        (2.5, "2.5", "   2.5 ", "2.50"),
        (100, "100", " 100   ", "100.00"),
        (0.125, "0.13", "   0.13", "0.13"),
        (2.675, "2.67", "   2.67", "2.68"),
        (1.005, "1", "   1   ", "1.01"),
        (0.005, "0.01", "   0.01", "0.01"),
        (-0.001, "-0", "  -0   ", "-0.00"),
        (12345.678, "12345.68", "12345.68", "12345.68"),
    ],
)
def test_rounded_formats(value, plain, padded, exact):
    assert (num(value, 2), num(value, 2, width=7), fixed(value, 2)) == (plain, padded, exact)


def test_a_lone_five_rounds_up_though_the_double_is_below_it():
    assert num(5e-7, 6) == "0.000001"


def test_floats_print_their_own_digits():
    assert java_text(shortest_float32(0.123456789)) == "0.12345679"


@pytest.mark.parametrize(
    ("text", "value"),
    [("5.", 5), ("1e2f", 100), ("0x1p3", 8), ("1_000", None), ("0x10", None), ("inf", None)],
)
def test_numbers_are_read_as_java_reads_them(text, value):
    assert parse_double(text) == value


def test_negative_decimals_count_as_none():
    assert num(1e-320, -1) == "0"
    assert num(12.6, -1, width=4) == "  13"


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.12345, "0.1235"), (0.0, "0"), (0.00001, "0.00001"), (-1.23456e-7, "-0.000000123")],
)
def test_a_value_that_is_not_zero_never_prints_as_zero(value, text):
    assert nonzero_num(value, 4) == text


def test_a_minute_value_gets_an_exponent():
    assert nonzero_num(-1.23456e-100, 4) == "-1.23E-100"


def test_rounding_noise_prints_as_zero():
    assert nonzero_num(3e-17, 4, negligible=1e-12) == "0"
