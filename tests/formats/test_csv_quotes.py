import csv
import io
import random

import pytest

from wekalike.data import Attribute, Header
from wekalike.data.text import plain_text
from wekalike.java.text import quote


def rows_of(data):
    return [
        [plain_text(data, column, cell) for column, cell in enumerate(row)]
        for row in data.values.tolist()
    ]


@pytest.mark.parametrize(
    "line",
    [
        r'"C:\temp\new",C:\temp',
        r'"C:\dir\","x\"",y"',
        '"say ""hi"", Al","two\nlines"',
        "O'Brien,'s-Hertogenbosch",
        "'80s,the Smiths'",
        "'til dawn,\"x, y'\"",
        "'rock' and 'roll','",
        r"'a\b c',50% off",
        "'quoted',\"'New York'\"",
    ],
)
def test_fields_are_those_of_rfc_4180(read, line):
    text = f"first,second\n{line}\nquoted,other\n"
    assert rows_of(read(text, "data.csv")) == list(csv.reader(io.StringIO(text)))[1:]


@pytest.mark.filterwarnings("ignore:.*two labels")
def test_what_weka_writes_is_read(read):
    draw = random.Random(1)
    rows = [
        ["t" + "".join(draw.choices("ab ,'\"\\%\t\n{\x1e", k=draw.randrange(5))) for _ in range(3)]
        for _ in range(300)
    ]
    lines = [",".join(map(quote, row)) for row in [["x 1", "y,2", "z"], *rows]]
    data = read("\n".join(lines), "data.csv")
    assert (data.header.names, rows_of(data)) == (("x 1", "y,2", "z"), rows)


def test_single_quotes_around_a_whole_column_are_quotes(read):
    data = read("a,b\n'red','red'\n?,blue\n'dark blue',red\n", "data.csv")
    assert [each.labels for each in data.header.attributes] == [
        ("red", "dark blue"),
        ("'red'", "blue", "red"),
    ]


@pytest.mark.parametrize("rows", ["5\n'red'", "'red'\n5"])
def test_the_order_of_rows_does_not_decide_what_is_a_quote(read, rows):
    assert set(read(f"a\n{rows}", "data.csv").header.attributes[0].labels) == {"5", "'red'"}


@pytest.mark.parametrize(("labels", "index"), [(["red", "'red'"], 1), (["blue", "red"], 1)])
def test_a_lone_quoted_value_finds_its_label(read, labels, index):
    header = Header("training", (Attribute.nominal("colour", labels),))
    assert read("colour\n'red'\n", "data.csv", like=header).values.tolist() == [[index]]


def test_the_loader_obeys_a_named_quote_and_a_blank_separator(cli, tmp_path):
    (tmp_path / "data.csv").write_text(" a b\n1 'red' 2\n2 red 3\n")
    assert "@attribute a {red}" in cli(["CSVLoader", "data.csv", "-F", " ", "-E", "'"]).out
