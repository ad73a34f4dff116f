import csv
import gzip
import io
import math

import arff
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.programs import BUNDLED
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.data.text import number_text, plain_text, weighted_row_text
from wekalike.errors import DataError, WekalikeWarning
from wekalike.formats import arff_text, header_text, read_arff, read_data, write_data
from wekalike.java.numbers import num
from wekalike.spreadsheet import is_formula

SEEDED = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def numbers(values):
    return Dataset(Header("r", (Attribute("a"),)), np.array(values, dtype=float)[:, None])


def rows_of(data, decimals=6):
    return arff_text(data, decimals=decimals).partition("@data\n\n")[2].splitlines()


def test_the_canonical_form(read):
    header = (
        "@relation 'a b'\n\n@attribute 'it\\'s' numeric {1.0E-4}\n@attribute b {'','?',é;@}\n"
        "@attribute c date 'yyyy-MM-dd\\'T\\'HH:mm:ss'\n"
        "@attribute d relational\n@attribute e string\n@end d\n\n@data\n"
    )
    rows = "1.5,'?',2020-02-29T01:02:03,'x\\ny',{0.25}\n{1 é;@,3 ?}\n"
    data = read(header + rows)
    assert header_text(data.header) == header
    assert arff_text(data) == f"{header}\n{rows}"
    assert arff_text(data, blank_line=False) == header + rows


def test_rounding():
    texts = {0.0078125: "0.007813", 0.1234565: "0.123456", 5e-7: "0.000001", -4e-7: "-0"}
    texts |= {123456789012.34567: "123456789012.34567", 1e23: "99999999999999990000000"}
    assert rows_of(numbers([*texts, -math.inf, math.nan])) == [*texts.values(), "-Infinity", "?"]


@pytest.mark.parametrize("decimals", [0, 1, 6, 15, 17, 30])
def test_the_kernel_writes_what_num_does(decimals):
    draw = np.random.default_rng(decimals)
    scales = 10.0 ** draw.integers(-20, 20, 1500)
    ties = (10 * draw.integers(0, 10**5, 1500) + 5) / 10.0 ** (decimals + 1)
    short = draw.integers(-999, 999, 1500) / 10.0 ** draw.integers(0, 22, 1500)
    values = [*draw.normal(size=1500) * scales, *ties, *short, 0.0, -0.0, 1e15 - 0.5, 5e-324]
    assert rows_of(numbers(values), decimals) == [num(value, decimals) for value in values]


def test_by_default_a_number_gets_the_fewest_digits_that_read_back():
    texts = ["0.1", "0.00000012", "0.123456789", "0.30000000000000004", "-2.5e-11", "-0", "1" * 16]
    assert rows_of(numbers(list(map(float, texts))), None) == texts
    draw = np.random.default_rng(1)
    edges = np.concatenate([2.0 ** np.arange(-60, 70), 10.0 ** np.arange(-15, 20)])
    values = [
        *draw.normal(size=4000) * 10.0 ** draw.integers(-13, 18, 4000),
        *draw.integers(1, 2**53, 500) / 2.0 ** draw.integers(0, 12, 500),
        *draw.normal(size=500).astype(np.float32).tolist(),
        *edges,
        *np.nextafter(edges, 0),
    ]
    written = rows_of(numbers(values), None)
    assert list(map(float, written)) == values
    assert written == [number_text(value, None) for value in values]


def test_numbers_within_a_relational_value_obey_the_decimals(read):
    data = read(
        "@relation r\n@attribute b relational\n@attribute f real\n@end b\n@data\n'1.2e-7'\n"
    )
    assert [rows_of(data, each) for each in (None, 7)] == [["0.00000012"], ["0.0000001"]]


@pytest.mark.parametrize("name", ["labor", "credit-g", "cpu.with.vendor", "soybean"])
def test_liac_arff_reads_what_we_write(name):
    data = read_data(BUNDLED / f"{name}.arff")
    theirs = arff.loads(arff_text(data), encode_nominal=True)
    assert theirs["relation"] == data.header.relation
    assert theirs["attributes"] == [
        (each.name, list(each.labels) or "NUMERIC") for each in data.header.attributes
    ]
    np.testing.assert_array_equal(np.array(theirs["data"], dtype=float), data.values)


def test_liac_arff_reads_our_quoting_and_sparse_rows():
    texts = ("it's", 'a "b", {c}', "50%\t\\", "?", "two\nlines")
    header = Header("r", (Attribute("n"), Attribute("s", Kind.STRING)))
    cells = np.array([[row % 2, row] for row in range(5)], dtype=float)
    expected = [[row % 2, text] for row, text in enumerate(texts)]
    for stored in (cells, SparseCells.from_dense(cells)):
        assert arff.loads(arff_text(Dataset(header, stored, pools={1: texts})))["data"] == expected


TEXTS = st.text(st.characters(codec="utf-8") | st.sampled_from("'\"\\%{}?, \n\r\x1e"), max_size=5)
CSV_TEXTS = TEXTS.filter(lambda text: text.strip() and "\r" not in text and not is_formula(text))


@st.composite
def data_sets(draw, nested=None):
    header = nested or draw(headers(0))
    count = draw(st.integers(0, 4))
    columns, pools = [], {}
    for index, attribute in enumerate(header.attributes):
        if attribute.is_pooled:
            values = data_sets(attribute.nested) if attribute.nested else TEXTS
            pools[index] = tuple(draw(st.lists(values, min_size=1, max_size=2, unique=True)))
        if attribute.kind is Kind.NUMERIC:
            cells = st.floats(allow_nan=False)
        elif attribute.kind is Kind.DATE:
            cells = st.integers(-6 * 10**13, 10**14)
        else:
            cells = st.integers(0, len(attribute.labels or pools[index]) - 1)
        columns.append([draw(cells | st.just(math.nan)) for _ in range(count)])
    weights = np.array([draw(st.sampled_from([1, 1, 0, 1e-7 / 3])) for _ in range(count)])
    sparse_rows = np.array([draw(st.booleans()) for _ in range(count)], dtype=bool)
    return Dataset(
        header, np.array(columns, float).T, weights, pools=pools, sparse_rows=sparse_rows
    )


@st.composite
def headers(draw, depth, relation=None):
    attributes = []
    for name in draw(st.lists(TEXTS, min_size=1, max_size=4, unique=True)):
        kind = draw(st.sampled_from(list(Kind)[: 4 if depth else 5]))
        labels = st.lists(TEXTS, min_size=1, max_size=3, unique=True)
        attribute = Attribute(
            name,
            kind,
            tuple(draw(labels)) if kind is Kind.NOMINAL else (),
            "yyyy-MM-dd HH:mm:ss.SSS" if kind is Kind.DATE else "",
            draw(headers(depth + 1, name)) if kind is Kind.RELATIONAL else None,
            draw(st.sampled_from([1, 0.5])),
        )
        attributes.append(attribute)
    return Header(draw(TEXTS) if relation is None else relation, tuple(attributes))


def meaning(data):
    def value(column, cell):
        if math.isnan(cell):
            return None
        return plain_text(data, column, cell, None) if column in data.pools else cell

    cells = [[value(*entry) for entry in enumerate(row)] for row in data.values.tolist()]
    return data.header, cells, data.weights.tolist(), data.sparse_rows.tolist()


@SEEDED
@given(data_sets())
def test_data_survives_writing_and_reading(data):
    text = arff_text(data)
    assert meaning(read_arff(io.BytesIO(text.encode()), "written")) == meaning(data)
    rows = "".join(f"{weighted_row_text(data, row, None)}\n" for row in range(len(data)))
    assert arff_text(data, blank_line=False) == header_text(data.header) + rows


@st.composite
def tables(draw, labels, gaps):
    """A number and a label per row, which is what CSV and LibSVM can hold."""
    labels = draw(st.lists(labels, min_size=1, max_size=3, unique=True))
    cells = st.tuples(st.floats(allow_nan=False) | gaps, st.integers(0, len(labels) - 1) | gaps)
    header = Header("r", (Attribute("size"), Attribute.nominal("it's, a name", labels)))
    return Dataset(header, np.array(draw(st.lists(cells, min_size=1, max_size=4)), float))


@SEEDED
@given(tables(CSV_TEXTS, st.just(math.nan)), st.sampled_from(["a.csv", "a.tsv"]))
def test_data_survives_csv(tmp_path_factory, data, name):
    write_data(data, path := tmp_path_factory.getbasetemp() / name)
    assert meaning(read_data(path, like=data.header).with_relation("r")) == meaning(data)


@SEEDED
@given(tables(TEXTS.map("x{}".format), st.nothing()))
def test_data_survives_libsvm(tmp_path_factory, data):
    write_data(data, path := tmp_path_factory.getbasetemp() / "a.libsvm")
    like = Header("r", (Attribute("att_1"), Attribute("class")))
    assert read_data(path, like=like).values.tolist() == data.values.tolist()


@pytest.mark.parametrize("name", ["a.arff", "a.arff.gz", "a.csv", "a.tsv", "a.csv.gz", "a.libsvm"])
def test_files_are_written_by_name(load, tmp_path, name):
    write_data(load("iris"), tmp_path / name)
    np.testing.assert_array_equal(read_data(tmp_path / name).values, load("iris").values)
    assert (tmp_path / name).read_bytes().startswith(gzip.compress(b"")[:2]) == name.endswith("gz")


def test_a_failed_write_leaves_the_old_file(load, tmp_path):
    (path := tmp_path / "old.csv").write_text("old")
    with pytest.raises(DataError, match="weights"):
        write_data(load("iris").with_weights(np.full(150, 2.0)), path)
    with pytest.raises(DataError, match="format"):
        write_data(load("iris"), tmp_path / "new.txt")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("old.csv", "old")]


def test_the_weight_of_an_attribute_is_not_dropped_in_silence(tmp_path):
    data = Dataset(Header("r", (Attribute("a", weight=0.5),)), np.ones((1, 1)))
    with pytest.raises(DataError, match="weights"):
        write_data(data, tmp_path / "r.csv")


def test_no_csv_field_is_a_formula(tmp_path):
    labels = ("=1+1", "@SUM(A1)", "-A1", "+", "-1.5")
    header = Header("r", (Attribute.nominal("=A1", labels),))
    write_data(Dataset(header, np.arange(5.0)[:, None]), path := tmp_path / "r.csv")
    fields = [field for (field,) in csv.reader(path.read_text().splitlines())]
    assert fields == ["'=A1'", "'=1+1'", "'@SUM(A1)'", "'-A1'", "+", "-1.5"]
    assert read_data(path).header == header


def test_a_formula_that_holds_the_separator_stays_one_field(tmp_path):
    header = Header("r", (Attribute.nominal("a", ["=MAX(1,2)"]),))
    with pytest.warns(WekalikeWarning, match="apostrophe"):
        write_data(Dataset(header, np.zeros((1, 1))), path := tmp_path / "r.csv")
    assert list(csv.reader(path.read_text().splitlines())) == [["a"], ["'=MAX(1,2)"]]


def test_a_standard_reader_gets_the_values_of_our_csv(tmp_path):
    labels = ("New York", "Paris, TX", "O'Hare", 'a "b"', "C:\\temp", "50%", "x\ny", "'80s'", " a")
    header = Header("r", (Attribute.nominal("the city", labels), Attribute("n")))
    data = Dataset(header, np.array([[row, math.nan if row else 1e-7] for row in range(9)]))
    write_data(data, path := tmp_path / "r.csv")
    names, *rows = csv.reader(io.StringIO(path.read_text()))
    assert names == ["the city", "n"]
    assert rows == [[labels[0], "0.0000001"], *([label, ""] for label in labels[1:])]
    assert meaning(read_data(path)) == meaning(data)


def test_a_row_of_missing_values_is_not_an_empty_line(tmp_path):
    write_data(numbers([1, math.nan]), path := tmp_path / "r.csv")
    assert path.read_text() == "a\n1\n?\n"


@pytest.mark.parametrize("rows", ["5,a,1\n-1,b,0\n", "{}\n{0 -1,1 b,2 0}\n"])
def test_libsvm_writes_labels_that_are_numbers_as_those(read, tmp_path, rows):
    header = "@relation r\n@attribute x {5,-1}\n@attribute y {a,b}\n@attribute c {1,0}\n@data\n"
    write_data(read(header + rows), path := tmp_path / "r.libsvm")
    assert path.read_text() == "1.0 1:5.0\n0.0 1:-1.0 2:1.0\n"
