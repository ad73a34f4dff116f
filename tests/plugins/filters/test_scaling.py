import numpy as np
import pytest

from wekalike import Filter
from wekalike.data import Attribute, Dataset, Header, SparseCells
from wekalike.harness import filtered_blocks

DATES = "t date yyyy-MM-dd|end date yyyy-MM-dd"


@pytest.mark.parametrize(
    ("spec", "values"), [("Normalize", (0, 0.5, 1)), ("Standardize", (-1, 0, 1))]
)
def test_a_scaled_date_is_a_number(filtered, spec, values):
    rows = "|".join(f"2020-01-0{day},2021-03-04" for day in (1, 2, 3))
    expected = "t numeric|end date yyyy-MM-dd", "|".join(f"{each},2021-03-04" for each in values)
    assert filtered(spec, DATES, rows) == filtered(spec, DATES, rows, rows) == expected


@pytest.mark.parametrize(("options", "value"), [("-T 5", 5), ("-T -1 -S 2", 0), ("-T -3", -3)])
def test_a_constant_lies_in_the_range_that_was_asked_for(filtered, options, value):
    assert filtered(f"Normalize {options}", "x numeric|c {p}", "7,p")[1] == f"{value},p"


@pytest.mark.parametrize("spec", ["Normalize", "Standardize"])
@pytest.mark.parametrize(("factor", "shift"), [(1e-8, 0), (1, 1e9)])
def test_units_and_origin_change_nothing(load, spec, factor, shift):
    data = load("cpu").with_class(None)
    moved = Dataset(data.header, data.values * factor + shift)
    plain, found = (Filter.from_spec(spec).fit(each)[1].values for each in (data, moved))
    np.testing.assert_allclose(found, plain, atol=1e-6)


def test_first_rows_without_weight_leave_the_deviation_alone(filtered):
    rows = "9,p,{0}|8,p,{0}|10,p|20,p|30,p"
    assert filtered("Standardize", "x numeric|c {p}", rows)[1].endswith("|-1,p|0,p|1,p")


def test_small_weights_still_give_a_mean(filtered):
    rows = "2,p,{1e-8}|4,p,{1e-8}|?,p,{1e-8}"
    assert filtered("ReplaceMissingValues", "x numeric|c {p}", rows, "?,p")[1] == "3,p"


def test_sparse_and_dense_rows_are_standardized_alike():
    cells = np.random.default_rng(1).choice([0, 0, 0, 1.5, 7, np.nan], (40, 5))
    header = Header("r", tuple(map(Attribute, "abcde")))
    dense, sparse = (
        Filter.from_spec("Standardize").fit(Dataset(header, each))[1].values
        for each in (cells, SparseCells.from_dense(cells))
    )
    np.testing.assert_array_equal(sparse, dense)


@pytest.mark.parametrize("spec", ["Standardize", "Normalize -T 2 -S 0.001", "Normalize -decimal 2"])
def test_blocks_of_sparse_rows_are_written_as_the_whole_would_be(cli, tmp_path, monkeypatch, spec):
    header = "@attribute a numeric\n@attribute s string\n@attribute b numeric\n@attribute y numeric"
    rows = "{0 1,1 u}\n{1 v,3 0.123456789}\n{0 ?,1 w,2 3},{0.12345678}\n0,u,1,9\n{0 7,1 v,3 -2}\n"
    (tmp_path / "s.arff").write_text(f"@relation r\n{header}\n@data\n{rows}")
    whole = cli(f"{spec} -c last -b -i s.arff -r s.arff")
    monkeypatch.setattr(filtered_blocks, "BLOCK_CELLS", 8)
    monkeypatch.delattr(Filter, "fit")
    assert whole.status == 0
    assert cli(f"{spec} -c last -b -i s.arff -r s.arff").out == whole.out
