import re

import pytest

from wekalike import Dataset, Filter, OptionError, WekalikeWarning
from wekalike.filters import AddExpression, MathExpression, SubsetByExpression

COLUMNS, ROWS = "x numeric|y numeric|s string|c {p,q}", "2,3,ab,p|-1,?,?,q"
NAN = float("nan")


@pytest.mark.parametrize(
    ("expression", "results"),
    [
        ("-2^2 + 2^-1 + 2^3^2", [508.5] * 2),
        ("8 / 4 / 2 - 3. - 1", [-3] * 2),
        ("a1 * A2 + ATT1", [8, NAN]),
        ("rint(2.5) + floor(-0.5) + ceil(0.5) + abs(a1) + pow(2, 3)", [12, 11]),
        ("1 / (a1 + 1)", [1 / 3, float("inf")]),
        ("sqrt(a1 + 0.25) + 0 * 1^(1/0)", [NAN] * 2),
        ("ifelse(ismissing(a2), 0, a2)", [3, 0]),
        ("ifelse(a1 < 0 or a2 > 0, 1, 0)", [1, 1]),
        ("ifelse(a2 > 0 | a1 < 0, 1, 0)", [1, NAN]),
        ("ifelse(a1 > 0 & a2 = 3, 1, 0)", [1, 0]),
        ("ifelse(!(CLASS is 'p'), 1, 0)", [0, 1]),
        (r"ifelse(ifelse(a1 > 0, a3, 'x\'') + a4 regexp '\\p{Lower}+', 1, 0)", [1, 0]),
        ("java('java.lang.Math', 'double max(double, double)', a1, 0)", [2, 0]),
        ("+".join(["a1"] * 5000), [10000, -5000]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_an_expression_gives(table, expression, results):
    _, output = AddExpression(expression=expression).fit(table(COLUMNS, ROWS))
    assert output.column(4).tolist() == pytest.approx(results, nan_ok=True)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        (".5", "has '.' at character 1"),
        ("1e3", "where an operator should be"),
        ("(a1", "ends, where ')' should be"),
        ("a1 +", "ends, where a value should be"),
        ("'ab", "closing quote"),
        (r"'\d'", "two backslashes"),
        ("a1 > 1", "must give a number"),
        ("not a1 > 3", "'not' cannot take a number"),
        ("ifelse(a4 = 'p', 1, 0)", "Compare texts with 'is'"),
        ("ifelse(true, 1, 'p')", "'ifelse' cannot take"),
        ("ismissing(a1 + 1)", "takes a variable"),
        ("a5", "a1 to a4"),
        ("y", "'y' is a2"),
        ("sqr(2)", "sqrt"),
        ("__import__('os')", "no function __import__"),
        ("java('java.lang.System', 'void exit(int)', 1)", "only the methods of java.lang.Math"),
        ("ifelse(a3 regexp '(', 1, 0)", "regular expression"),
        ("(" * 5000 + "1" + ")" * 5000, "more than 100 levels"),
        ("-" * 5000 + "1", "more than 100 levels"),
        ("abs(" * 5000, "more than 100 levels"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_expression_is_refused_with_its_cause(table, expression, message):
    with pytest.raises(OptionError, match=re.escape(message)):
        AddExpression(expression=expression, name="new").fit(table(COLUMNS, ROWS))


def test_a_condition_that_no_row_meets_leaves_the_header(filtered):
    assert filtered("SubsetByExpression -E false", COLUMNS, ROWS) == (COLUMNS, "")


def test_later_batches_lose_rows_only_on_request(table):
    data = table(COLUMNS, ROWS)
    for all_batches, count in ((False, 2), (True, 1)):
        fitted, first = SubsetByExpression(expression="a3 is ''", all_batches=all_batches).fit(data)
        assert (len(first), len(fitted.transform(data))) == (1, count)


def test_statistics_are_weighted_and_come_from_the_first_batch(filtered):
    spec = "MathExpression -E A+MIN+10*COUNT+100*SUM+1000*SUMSQUARED"
    assert filtered(spec, "x numeric|c {p}", "1,p,{2}|2,p|?,p", later="5,p|?,p")[1] == "6436,p|?,p"


@pytest.mark.parametrize("expression", ["(A-MEAN)/SD", "A*a1", "A/MAX"])
def test_the_zeros_of_sparse_rows_count(load, expression):
    dense, scheme = load("glass"), MathExpression(expression=expression)
    sparse = Dataset(dense.header, dense.sparse_cells())
    assert scheme.fit(sparse)[1].values.tolist() == scheme.fit(dense)[1].values.tolist()


def test_results_that_are_no_numbers_are_missing_with_one_warning(filtered):
    with pytest.warns(WekalikeWarning, match="2 of the values, first in 'x'"):
        _, rows = filtered("MathExpression -E log(A)", "x numeric|c {p}", "0,p|1,p|-1,p")
    assert rows == "?,p|0,p|?,p"


@pytest.mark.parametrize(
    ("spec", "declared", "rows"),
    [
        ("MathExpression", "d numeric", "0,p|1,p"),
        ("MathExpression -E A+86400000", "d date yyyy-MM-dd", "2020-01-02,p|2020-01-04,p"),
        ("NumericTransform -R 1 -M signum", "d numeric", "1,p|1,p"),
    ],
)
def test_a_date_stays_one_only_if_the_results_are_dates(filtered, spec, declared, rows):
    found = filtered(spec, "d date yyyy-MM-dd|c {p}", "2020-01-01,p|2020-01-03,p")
    assert found == (f"{declared}|c {{p}}", rows)


def test_a_saved_filter_asks_only_for_the_columns_that_it_reads(table):
    fitted, _ = Filter.from_spec("AddExpression -E a2*2").fit(table(COLUMNS, ROWS))
    assert fitted.inputs_for([4]).used == [1, 3]
