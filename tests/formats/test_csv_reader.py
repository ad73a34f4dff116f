import os
import threading
import warnings

import pytest

from wekalike.data import Attribute, Header, Kind
from wekalike.data.conform import Inputs
from wekalike.errors import WekalikeWarning
from wekalike.formats import arff_text, read_data
from wekalike.formats.new_rows import NewRows


def lines_of(data):
    """The types and rows, as ARFF has them."""
    lines = arff_text(data).splitlines()[1:]
    return [line.removeprefix("@attribute ") for line in lines if line not in ("", "@data")]


@pytest.mark.filterwarnings("ignore:.*Skipping line")
@pytest.mark.parametrize(
    "content",
    [
        "'dose','colour'\n'1.5','red'\n'NA','blue'\n",
        "dose,\tcolour\n1.5,\tred\n#DIV/0!,\tblue\n",
        "dose,colour\n1.5,red\n?,blue\n",
        "dose,colour\r\n1.5,red\r\n,blue",
        "dose, colour \n 1.5 , \"red\" \n' ',\tblue\n",
        '"dose","colour"\n" 1.5 ",\'red\'\n"?",\'blue\'\n',
        "dose;colour\n1,5;red\n;blue\n",
        "dose\tcolour\n1,5\tred\n\tblue\n",
        "dose|colour\n1.5|red\n|blue\n",
        "\ndose,colour\n\n1.5,red\n,\n\"\",''\nNA,blue\n,,,\n",
        "Trial,\n,\nby Ann\ndose,colour\n1.5,red\n#N/A,blue\n",
        "Trial, day 2\ndose;colour\n1,5;red\nnull;blue\n",
        "sep=;\ndose;colour\n1.5;red\nNaN;blue\n",
        "dose,colour,,\n1.5,red,,\nN/A,blue,,\n",
        "dose,colour,\n1.5,red\n?,blue\n",
        "dose,colour\n1.5,red,\n?,blue,\n",
    ],
)
def test_ways_of_saving_one_table(read, content):
    data = read(content, "trial.csv")
    assert data.header.relation == "trial"
    assert lines_of(data) == ["dose numeric", "colour {red,blue}", "1.5,red", "?,blue"]


@pytest.mark.filterwarnings("ignore::wekalike.errors.WekalikeWarning")
@pytest.mark.parametrize(
    ("fields", "kind", "values"),
    [
        ("007 1e2 Infinity -inf", "numeric", "7 100 Infinity -Infinity"),
        ("inf NA 2", "numeric", "Infinity ? 2"),
        ("NA 2", "numeric", "? 2"),
        ("NaN NaN", "numeric", "? ?"),
        ("\N{MINUS SIGN}2 \uff13", "numeric", "-2 3"),
        ("b 1.0 c b", "{b,1.0,c}", "b 1.0 c b"),
        ("2 4 6plus", "{2,4,6plus}", "2 4 6plus"),
        ("#VALUE! 2 #REF!", "numeric", "? 2 ?"),
        ("7 9007199254740993", "{7,9007199254740993}", "7 9007199254740993"),
        ("9007199254740993 0.5", "numeric", "9007199254740992 0.5"),
        ("3000000000000000000 7", "numeric", "3000000000000000000 7"),
        ("1.0 NA x 01", "{1.0,NA,x,01}", "1.0 NA x 01"),
        ("? ?", "string", "? ?"),
        ("NA NA", "{NA}", "NA NA"),
        ("NaN x", "{NaN,x}", "NaN x"),
        ("inf sup", "{inf,sup}", "inf sup"),
        ("12D 3F", "{12D,3F}", "12D 3F"),
        ("192.168.100.200", "{192.168.100.200}", "192.168.100.200"),
        ('"1,2" "1,2,3"', "{'1,2','1,2,3'}", "'1,2' '1,2,3'"),
        ("\xe9 e\u0301", "{\xe9}", "\xe9 \xe9"),
    ],
)
def test_types_follow_the_values(read, fields, kind, values):
    data = read("a\n" + "\n".join(fields.split()), "data.csv")
    assert lines_of(data) == [f"a {kind}", *values.split()]


def test_the_whole_file_decides(read):
    data = read("a,b,c\n" + "x,1.0,\n" * 50_000 + "late,text,2\n", "data.csv")
    assert data.header.attributes[0].labels == ("x", "late")
    assert data.header.attributes[1].labels == ("1.0", "text")
    assert data.values[-1].tolist() == [1, 1, 2]


def test_padding_columns_go_from_every_row(read):
    data = read("a,,b,\n" + "".join(f"{row},,{-row},\n" for row in range(3000)), "data.csv")
    assert data.values.tolist() == [[row, -row] for row in range(3000)]


@pytest.mark.posix
def test_a_pipe_can_be_read_twice(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.csv")
    writer = threading.Thread(target=path.write_text, args=["a\n1\nx\n"])
    writer.start()
    assert read_data(path).header.attributes[0].labels == ("1", "x")
    writer.join()


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (",a,b\n0,1,x\n", ("", "a", "b")),
        (",a\n0,x\n1,y\n", ("", "a")),
        ("a,\n1,x\n2,y\n", ("a", "")),
        ("id,tags\n1,a;b;c\n2,d;e;f\n", ("id", "tags")),
        ("name;mass, kg\nx;1,5\n", ("name", "mass, kg")),
        ("id,2019,2020\n7,1,2\n", ("id", "2019", "2020")),
        ("0,1,2\n5,1,2\n", ("0", "1", "2")),
        (",0,1,kind\n0,5,1,x\n", ("", "0", "1", "kind")),
        ("1,2\nyes,no\n", ("1", "2")),
        ("# x,y\n1,2\n", ("# x", "y")),
        ("sex,smoker\nf,smoker\nf,no\n", ("sex", "smoker")),
        ("p|q|r,n\nx|y|z,1\n", ("p|q|r", "n")),
        ("a;b\n", ("a", "b")),
    ],
)
def test_the_header_is_found(read, content, names):
    assert read(content, "data.csv").header.names == names


@pytest.mark.parametrize(
    ("content", "numbers"),
    [
        ("a;b\n1,234;2\n", [1.234, 2]),
        ("a;b\n1.234;2.5\n", [1.234, 2.5]),
        ("a;b\n1,5;2.5\n0.125;0,125\n", [1.5, 2.5, 0.125, 0.125]),
        ("a\tb\n1,234\t2,5\n", [1.234, 2.5]),
        ("a;b\n2.000;1,5\n1.234,5;2\n", [2000, 1.5, 1234.5, 2]),
        ('a\n"2,000"\n"1,234,567"\n0.5\n', [2000, 1234567, 0.5]),
        ("a;b\n1\xa0234;1'234.5\n", [1234, 1234.5]),
    ],
)
def test_decimal_marks_and_thousands(read, content, numbers):
    assert read(content, "data.csv").values.ravel().tolist() == numbers


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a;b\n1,5;x\n1.234;y\n", ["line 3:", "'a'", "1.234 or 1234"]),
        ("a;b\n1,5;1\n2;1.234\n", ["line 3:", "'b'", "1.234 or 1234"]),
        ("a;b\n1.5;x\n1,234;y\n", ["line 3:", "'1,234'"]),
        ("a\tb\n1,234\tx\n", ["line 2:", "'1,234'"]),
        ('a,b\n"1,234",x\n', ["line 2:", "'1,234'"]),
        ('a,b\n"1,5",x\n', ["line 2:", "decimal comma", "-R"]),
        ("a\n1,5\n2,5\n", ["line 2:", "'5'"]),
        ("a,b\n1,2\n3,4,77\n", ["line 3:", "'77'"]),
        ("a,b\n1,2\n1,2\n3,4,\n", ["line 4:", "empty field"]),
        ("a,b\n1,2\n\n3\n", ["line 4:", "'b'"]),
        ('a,b\n1,"x\n2,y\n', ["line 2:", "quote"]),
        ('a,b\n1,"x\\"y"\n', ["line 2:", "backslash"]),
        ("a;b\n950;x\n15.000;y\n", ["line 3:", "15.000 or 15000", "-R"]),
        ("a, b;c\nx, y;z\n", ["line 1:", "',' or ';'", "-F"]),
        ('"a" "b"\n"1" "x y" 2\n"2" "z" 3\n', ["blanks", "one name short"]),
        ("a  b\n1  2\n30 4\n", ["blanks", "-F"]),
        ('"a","b"\n"1","x",2\n"2","z",3\n', ["line 1:", "one name short"]),
        ('a,b\n1,"x"y\n', ["line 2:", "quote"]),
        ("a,b,a\n1,2,3\n", ["line 1:", "'a'"]),
        ("a,b,,\n1,2,3,4\n", ["Columns 3 and 4"]),
    ],
)
def test_refusals_name_the_line_and_the_fault(refusal, content, words):
    message = refusal(content, "data.csv")
    assert [word for word in words if word not in message] == []


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("a\n1234567890123456789\n", "line 2: .* more digits"),
        ("a\nnone\n1\n2\n", "line 2: 'none' is not a number, so column 'a' is nominal"),
        ("a\n1\n2\n(3)\n", "line 4: '.3.' is not a number, so column 'a' is nominal"),
        ("a\n$1.50\n$2\n", "line 2: '.1.50' is not a number"),
        ("a\nred\nblue\nRED.\n", "line 4: 'red' and 'RED.' are two labels"),
        ("a,b\nx,1\nTotal,1\n", "line 3: The row 'Total'"),
    ],
)
def test_likely_slips_are_pointed_out(read, content, warning):
    with pytest.warns(WekalikeWarning, match=warning):
        read(content, "data.csv")


def test_every_column_gets_its_warning(read):
    with pytest.warns(WekalikeWarning) as caught:
        read("a,b,c,d,e\n1,1,1,1,1\n2,2,2,2,2\nx,x,x,x,x\n", "data.csv")
    assert len(caught) == 5


def test_a_refusal_names_the_word_among_the_numbers(cli, tmp_path):
    (tmp_path / "data.csv").write_text("x,y\n1,1\n2,2\n3,3\n4,n.a.\n")
    assert "correct 'n.a.'" in cli("LinearRegression -t data.csv -x 2").err.splitlines()[-1]


def test_an_option_settles_a_doubtful_point(cli, tmp_path):
    (tmp_path / "data.csv").write_text("x;y\n1.250;a\n")
    assert cli("CSVLoader data.csv -R 1").out.endswith("\n1.25,a\n")


@pytest.mark.parametrize(
    ("content", "skipped", "kept"),
    [
        ('a,b\n1,2\n,\n\n""\n3,4\n,\n\n', "1,2 3,4", "1,2 ?,? ?,? 3,4 ?,?"),
        ('a\n1\n\n""\n3\n\n', "1 3", "1 ? ? 3"),
    ],
)
def test_empty_rows_can_be_kept(read, content, skipped, kept):
    for keep, rows in ((False, skipped), (True, kept)):
        text = arff_text(read(content, "data.csv", keep_empty_rows=keep))
        assert text.partition("@data")[2].split() == rows.split()


def test_ordinary_labels_bring_no_warning(read):
    with warnings.catch_warnings(action="error"):
        assert len(read("0,1\nAa,Total\naa,10-19\nAA,20-29\n", "data.csv")) == 3


TRAINING = Header(
    "training",
    (
        Attribute("size"),
        Attribute.nominal("grade", ["3", "2", "1"]),
        Attribute("day", Kind.DATE, date_format="yyyy"),
        Attribute("note", Kind.STRING),
        Attribute("absent"),
        Attribute.nominal("class", ["yes", "no"]),
    ),
    5,
)


def test_a_training_header_gives_types_and_labels(read):
    data = read("class,id,grade,day,note,size\n?,x,1,1970,007,NA\n", "data.csv", like=TRAINING)
    assert data.header.class_index is None
    assert lines_of(data) == [
        *("class {yes,no}", "id {x}", "grade {3,2,1}", "day date yyyy", "note string"),
        *("size numeric", "?,x,1,1970,007,?"),
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("size,class\n1,no\n2,maybe\n", ["line 3:", "'maybe'", "'class'"]),
        ("size,class\n1,no\nbig,no\n", ["line 3:", "'big'", "'size'"]),
        ("day\nsoon\n", ["line 2:", "'soon'", "yyyy"]),
    ],
)
def test_what_does_not_fit_the_training_header(refusal, content, words):
    message = refusal(content, "data.csv", like=TRAINING)
    assert [word for word in words if word not in message] == []


def test_only_single_quotes_make_the_missing_mark_a_label(read):
    assert lines_of(read("a\n'?'\n\"?\"\n?\n", "data.csv")) == ["a {'?'}", "'?'", "?", "?"]


SHOPPERS = Header("training", (Attribute("größe"), Attribute.nominal("member", ["true", "false"])))


@pytest.mark.parametrize(
    "content",
    [
        "größe,member\n1,false\n",
        "member,größe\nfalse,1\n",
        "GRÖSSE,Member\n1,FALSE\n",
        "gro\u0308ße,member\n1,False\n",
    ],
)
def test_a_later_file_may_be_saved_another_way(tmp_path, content):
    (path := tmp_path / "test.csv").write_text(content, encoding="utf-8")
    data = NewRows(path, SHOPPERS).conformed(Inputs(SHOPPERS))
    assert (data.header.attributes, data.values.tolist()) == (SHOPPERS.attributes, [[1, 1]])


def test_further_columns_of_a_later_file_are_named_and_left_out(tmp_path):
    (path := tmp_path / "test.csv").write_text("id,größe,member\n7,1,true\n", encoding="utf-8")
    rows = NewRows(path, SHOPPERS)
    assert rows.conformed(Inputs(SHOPPERS)).values.tolist() == [[1, 0]]
    with pytest.warns(WekalikeWarning, match="Ignoring .*'id'"):
        rows.warn_of_extra_columns(Inputs(SHOPPERS))


def test_letter_case_decides_nothing_that_is_in_doubt(read, refusal):
    assert read("MEMBER,Member\nx,y\n", "a.csv", like=SHOPPERS).header.names == ("MEMBER", "Member")
    assert "'YES' is not a label" in refusal("class\nYES\n", "data.csv", like=TRAINING)


@pytest.mark.parametrize("roles", ["--infer-roles", "--id id"])
def test_a_row_of_totals_is_pointed_out_in_a_column_with_a_role(cli, tmp_path, roles):
    rows = "".join(f"C{100 + row},{row},{'ab'[row % 2]}\n" for row in range(40))
    (tmp_path / "s.csv").write_text(f"id,amount,won\n{rows}Total,780,\n")
    assert cli(f"ZeroR -t s.csv {roles}").err.count("line 42: The row 'Total'") == 1
