import pytest

from wekalike import Filter, OptionError

COLUMNS = "x numeric|c {p}"


def rows(*values):
    return "|".join(f"{value},p" for value in values)


@pytest.mark.parametrize(
    ("values", "quartiles"),
    [
        (range(1, 9), [2.5, 4.5, 6.5]),
        (range(1, 8), [2, 4, 6]),
        (range(1, 7), [2, 3.5, 5]),
        ([1, 2], [1, 1.5, 2]),
        ([7], [7, 7, 7]),
    ],
)
def test_quartiles_are_the_medians_of_the_halves(table, values, quartiles):
    fitted, _ = Filter.from_spec("InterquartileRange").fit(table(COLUMNS, rows(*values)))
    assert fitted.model.quartiles.ravel().tolist() == quartiles


def test_missing_values_do_not_hide_an_extreme_one(filtered):
    _, output = filtered("InterquartileRange", COLUMNS, rows(*range(1, 7), 1000, *"???"))
    assert output.split("|")[5:8] == ["6,p,no,no", "1000,p,no,yes", "?,p,no,no"]


def test_rows_keep_their_weights(filtered):
    assert filtered("InterquartileRange", COLUMNS, "1,p,{2}|2,p")[1] == "1,p,no,no,{2}|2,p,no,no"


def test_large_factors_are_obeyed_and_contradictory_ones_refused(filtered):
    spec = "InterquartileRange -O 7 -E 20"
    _, output = filtered(spec, COLUMNS, rows(*range(1, 9)), later=rows(30, 40, 90))
    assert output == "30,p,no,no|40,p,yes,no|90,p,no,yes"
    with pytest.raises(OptionError, match="must be above"):
        Filter.from_spec("InterquartileRange -O 2 -E 2")
