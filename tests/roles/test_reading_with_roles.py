import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import wekalike
from wekalike import DataError, OptionError, Roles, WekalikeWarning
from wekalike.options.ranges import range_indices, single_index
from wekalike.roles.text import roles_text

NAN = np.nan


@pytest.fixture
def column(tmp_path):
    def read(values, name="x", **roles):
        frame = pd.DataFrame({name: values, "y": np.resize(["p", "q"], len(values))})
        frame.to_csv(tmp_path / "a.csv", index=False)
        return wekalike.read_training_data(tmp_path / "a.csv", "y", Roles(**roles))

    return read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("age, 1", [1, 0]),
        ("age-2020", [1, 2, 3, 4]),
        ("a-b,last", [2, 4]),
        ("a-b-Paris, TX", None),
        ("Paris, TX,first-age", [3, 0, 1]),
        ("2020", [4]),
        ("2", [1]),
    ],
)
def test_a_range_takes_names(text, expected):
    names = ("2", "age", "a-b", "Paris, TX", "2020")
    if expected is None:
        with pytest.raises(OptionError, match="neither a name"):
            range_indices(text, names)
    else:
        assert range_indices(text, names) == expected


def test_an_unknown_name_gets_the_nearest_and_rows_have_no_names():
    with pytest.raises(OptionError, match="Did you mean age"):
        single_index("agee", ("age",))
    with pytest.raises(OptionError, match="no part of a range"):
        range_indices("1-x", 5)


@pytest.mark.parametrize(
    ("line", "names", "positions"),
    [
        ("Remove -R", "sepalwidth-petalwidth", "2-4"),
        ("Reorder -R", "class-petallength", "5-3"),
        ("NumericToNominal -R", "petalwidth", "4"),
        ("RemoveWithValues -C class -L", "Iris-setosa", "1"),
    ],
)
def test_a_filter_takes_names(cli, line, names, positions):
    named, numbered = (cli(f"{line} {each} -i iris.arff").out for each in (names, positions))
    assert named.partition("\n")[2] == numbered.partition("\n")[2] != ""


@pytest.mark.parametrize(
    ("values", "numbers"),
    [
        (["$1,200.50", "-$5", "($2.50)", "$ 7", "-", "N/A"], [1200.5, -5, -2.5, 7, NAN, NAN]),
        (["1.200,50 €", "1.200 €", "3,5 €"], [1200.5, 1200, 3.5]),
        (["1.200 €", "900 €"], [1200, 900]),
        (["$1,200", "$900"], [1200, 900]),
        (["5%", "7.1 %", "0.5"], [0.05, 0.071, 0.5]),
        (["₹1,20,000", "1e3"], [120000, 1000]),
    ],
)
def test_amounts_are_read(column, values, numbers):
    assert_array_equal(column(values, numeric="x").column(0), numbers)


@pytest.mark.parametrize(
    ("values", "roles", "message"),
    [
        (["$5", "twelve"], {"numeric": "x"}, "Row 2: 'twelve' in column 'x' is not a number"),
        (["$5", "6 €"], {"numeric": "x"}, r"mixes \$ and €"),
        (["01/02/2024", "03/04/2024"], {"date": "x"}, "month-first.*'x=dd/MM/yyyy'"),
        (["01/02/2024", "03/04/2024"], {"infer": True}, "day-first or month-first"),
        (["13/02/2024", "02/13/2024"], {"date": "x"}, "Row 2: '02/13/2024'"),
        (["13/02/2024", "13/02/24"], {"date": "x=dd/MM/yyyy"}, "Row 2"),
        (["week 5", "week 6"], {"date": "x"}, "Give their pattern"),
    ],
)
def test_values_that_do_not_fit_a_role_are_refused(column, values, roles, message):
    with pytest.raises(DataError, match=message):
        column(values, **roles)


@pytest.mark.parametrize(
    ("roles", "message"),
    [
        ({"id": "xx"}, "--id: 'xx' is neither a name"),
        ({"id": "x", "text": "1"}, "one role"),
        ({"ignore": "y"}, "is the class"),
    ],
)
def test_roles_that_make_no_sense_are_refused(column, roles, message):
    with pytest.raises(OptionError, match=message):
        column(["a", "b"], **roles)


@pytest.mark.parametrize(
    ("written", "pattern", "moment"),
    [
        ("2024-02-13T10:30:00+01:00", "", "2024-02-13T09:30"),
        ("2024-02-13 10:30:00.250", "", "2024-02-13T10:30:00.250"),
        ("13.02.2024 10:30", "", "2024-02-13T10:30"),
        ("2/13/24 1:05 PM", "", "2024-02-13T13:05"),
        ("13-Feb-24", "", "2024-02-13"),
        ("February 13, 2024", "", "2024-02-13"),
        ("Tue, 13 Feb 2024 10:30:00 GMT", "", "2024-02-13T10:30"),
        ("20240213", "", "2024-02-13"),
        ("2024-02", "", "2024-02-01"),
        ("Feb 3, 2024", "=MMM d, yyyy", "2024-02-03"),
        ("02/03/2024", "=%m/%d/%Y", "2024-02-03"),
    ],
)
def test_dates_are_read(column, written, pattern, moment):
    cells = column([written, "never"], date=f"x{pattern}").column(0)
    assert_array_equal(cells, [np.datetime64(moment, "ms").astype(float), NAN])


def test_codes_keep_their_zeros_and_slips_of_spelling_are_merged(column):
    assert column(["94105", "02134", "NA"], nominal="x").header.attributes[0].labels == (
        "02134",
        "94105",
    )
    with pytest.warns(WekalikeWarning) as caught:
        data = column(["Plus"] * 20 + ["plus", "Aa", "aa"], infer=True)
    assert "'plus' counts as 'Plus'" in str(caught[-1].message)
    assert data.header.attributes[0].labels == ("Plus", "Aa", "aa")
    with pytest.warns(WekalikeWarning):
        data = column(["St. John's"] * 20 + ["St. John\u2019s"], nominal="x")
    assert data.header.attributes[0].labels == ("St. John's",)


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("PassengerId", range(40), "id"),
        ("year", range(1980, 2020), ""),
        ("paid", [1, 5, 7, 9] * 10, ""),
        ("store_id", [1, 5, 7, 9] * 10, "nominal"),
        ("area", ["007", "120", "031", "120"] * 10, "nominal"),
        ("calls", ["1", "2", "-", "3"] * 10, "numeric"),
        ("doors", ["2", "4", "5more", "3"] * 10, ""),
        ("ages", ["10-19", "20-29"] * 20, ""),
        ("order_date", [20240101 + day for day in range(30)], "date"),
        ("town", [f"T{number % 40}" for number in range(200)], "nominal"),
    ],
)
@pytest.mark.filterwarnings("ignore::wekalike.WekalikeWarning")
def test_roles_are_inferred(column, name, values, role):
    assert column(values, name, infer=True).header.attributes[0].role == role


def test_the_printed_roles_give_the_same_data(customers):
    inferred = wekalike.read_training_data(customers, "Left", Roles(infer=True))
    flags = roles_text(inferred.header).removeprefix("Roles: ")
    assert flags == (
        "--id Customer --text Notes --nominal Zip --numeric Fee "
        "--date Joined=yyyy-MM-dd,Seen=dd/MM/yyyy"
    )
    named = wekalike.read_training_data(customers, "Left", Roles.from_options(flags))
    assert named.header == inferred.header
    assert_array_equal(named.values, inferred.values)


def test_roles_can_be_narrowed_to_one_sets_columns():
    roles = Roles(id="a,b", date="c=MMM d, yyyy,e").among(("b", "c"))
    assert roles == Roles(id="b", date="c=MMM d, yyyy")


@pytest.mark.parametrize(
    ("scheme", "values", "labels"),
    [
        ("RandomForest", [1, 0], ("0", "1")),
        ("RandomForest", [0.5, -1], ("-1", "0.5")),
        ("RandomForest", [3, 1, 2], ()),
        ("LinearRegression", [1, 0], ()),
        ("J48", [10, 9, 2], ("2", "9", "10")),
        ("J48", [1.5, 2, 3], ()),
    ],
)
def test_a_class_of_a_few_numbers_is_nominal_for_a_classifier(tmp_path, scheme, values, labels):
    pd.DataFrame({"x": 1, "y": values}).to_csv(tmp_path / "a.csv", index=False)
    schemes = [wekalike.Classifier.from_spec(scheme)]
    data = wekalike.read_training_data(tmp_path / "a.csv", schemes=schemes)
    assert data.header.classes == labels
    assert [float(labels[at]) for at in data.y] == values if labels else list(data.y) == values
    kept = wekalike.read_training_data(tmp_path / "a.csv", "y", Roles(numeric="y"), schemes=schemes)
    wekalike.write_data(kept, tmp_path / "a.arff")
    declared = wekalike.read_training_data(tmp_path / "a.arff", schemes=schemes)
    assert kept.header.classes == declared.header.classes == ()
