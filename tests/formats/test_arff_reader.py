import math
import random

import numpy as np
import pytest

from wekalike.data import Kind
from wekalike.errors import WekalikeWarning
from wekalike.formats import arff_text

HEADER = "@relation r\n@attribute age numeric\n@attribute colour {red,green}\n@data\n"


def one_column(kind, rows=""):
    return f"@relation r\n@attribute a {kind}\n@data\n{rows}"


def rows_of(data):
    return arff_text(data, blank_line=False).partition("@data\n")[2].splitlines()


@pytest.mark.parametrize(
    "rows",
    [
        "1,red\n2,green\n",
        "1,red\r\n2,green",
        "1,red\r2,green\r",
        "1 red\n2\tgreen\n\x1a",
        ",1,,red,\n,,\n\n2 , green % note\n",
        "'1',\"red\"\n% note\n' 2 ',green%",
    ],
)
def test_separators_comments_and_quotes_change_nothing(read, rows):
    assert read(HEADER + rows).values.tolist() == [[1, 0], [2, 1]]


def test_keywords_match_in_any_case_and_rows_may_follow_data(read):
    data = read("@RELATION r\n@Attribute a REAL\n@attribute b{x y,}\n@DATA 1,y\n")
    assert data.header.attributes[1].labels == ("x", "y")
    assert data.header.class_index is None
    assert data.values.tolist() == [[1, 1]]


@pytest.mark.parametrize(
    ("line", "name"),
    [("my data % note", "my data"), ("'a % b'", "a % b"), ("plain,", "plain"), ("''", "")],
)
def test_the_relation_is_the_rest_of_its_line(read, line, name):
    assert read(f"@relation {line}\n@attribute a real\n@data\n").header.relation == name


@pytest.mark.parametrize("kind", ["integer", "real [0, 1]", "real[0,1]", "'numeric' it's junk"])
def test_numeric_types_neither_round_nor_check(read, kind):
    assert read(one_column(kind, "2.5")).values.tolist() == [[2.5]]


def test_labels_may_run_over_lines_and_hold_a_question_mark(read):
    data = read(one_column("{?,\n O'Brien, % note\n very good}", "'?'\n?\nO'Brien\n"))
    assert data.header.attributes[0].labels == ("?", "O'Brien", "very", "good")
    assert rows_of(data) == ["'?'", "?", r"'O\'Brien'"]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r"'a\tb\n\r\a\b\f\v'", "a\tb\n\r\a\b\f\v"),
        (r"'\101\7\400\351'", "A\a 0é"),
        (r"'\\ \' \" \% \u00e9 \u001E'", "\\ ' \" % u00e9 \x1e"),
        ("'two\\\nlines'", "two\nlines"),
        ("'it''s'", "it's"),
        ('"a ""b"" \'c\' {%}"', "a \"b\" 'c' {%}"),
        (r"C:\temp", r"C:\temp"),
        ("50%", "50"),
        ("''", ""),
        ("no\xa0break", "no\xa0break"),
    ],
)
def test_texts(read, written, text):
    assert read(one_column("string", written)).pools[0] == (text,)


def test_equal_strings_share_an_index(read):
    data = read(one_column("string", "".join(f"s{row % 500}\n" for row in range(1500))))
    assert data.pools[0] == tuple(f"s{row}" for row in range(500))
    assert data.column(0).tolist() == list(range(500)) * 3


def test_spellings_of_numbers(read):
    spellings = {".5": 0.5, "5.": 5, "+007": 7, "1E-2": 0.01, "0x1p3": 8, "2.5f": 2.5, "1e-999": 0}
    infinities = {"Infinity": math.inf, "-inf": -math.inf, "1e999": math.inf}
    numbers = spellings | infinities
    assert read(one_column("real", "\n".join(numbers))).column(0).tolist() == [*numbers.values()]
    assert np.isnan(read(one_column("real", "NaN\nnan\n?")).values).all()
    assert np.signbit(read(one_column("real", "-0")).values).all()


def test_decimals_are_correctly_rounded(read):
    draw = random.Random(1)
    texts = ["9007199254740993", "9007199254740992.5", "4.9e-324", "18446744073709551616"]
    texts += ["0." + "0" * 30 + "1", "0" * 40 + "12", "1" * 400, "1e" + "0" * 30 + "5"]
    for _ in range(20_000):
        digits = str(draw.getrandbits(draw.randint(1, 70)))
        point = draw.randint(0, len(digits))
        exponent = draw.choice(["", "", f"e{draw.randint(-30, 30)}"])
        texts.append(f"{digits[:point]}.{digits[point:]}{exponent}")
        halfway = (2 * (draw.getrandbits(52) | 2**52) + 1) * 125
        texts.append(f"{halfway + draw.randint(-1, 1)}e-3")
    assert read(one_column("real", "\n".join(texts))).column(0).tolist() == [*map(float, texts)]


@pytest.mark.parametrize("text", ["1_000", "0x10", "1e", "NA", "'?'", "-", ".", "''", "1.2.3"])
def test_what_is_no_number(refusal, text):
    assert "is not a number" in refusal(one_column("real", text))


def test_weights_of_rows_and_attributes(read):
    data = read(one_column("integer {5}", "1,{0.5}\n2 {1e1}\n{0 3}{0}\n4\n"))
    assert data.header.attributes[0].weight == 5
    assert data.weights.tolist() == [0.5, 10, 0, 1]


def test_a_negative_weight_is_refused_with_its_line(refusal):
    assert "line 5: The weight -1 is negative" in refusal(one_column("real", "1\n2 {-1}\n"))


KEEL = "@relation r\n@attribute kind{p,q}\n@attribute x real[0,1]\n@attribute y real\n"


def test_keel_names_its_inputs_and_outputs(read, refusal):
    rows = "@data\nq, 0.5, 2\n"
    data = read(f"{KEEL}@inputs kind, x\n@outputs y\n{rows}")
    assert (data.values.tolist(), data.header.class_index) == ([[1, 0.5, 2]], None)
    assert read(f"{KEEL}@INPUTS x, y\n@output kind\n{rows}").header.class_index == 0
    with pytest.warns(WekalikeWarning, match="'x' is no input"):
        read(f"{KEEL}@inputs kind\n@outputs y\n{rows}")
    assert "line 5: @outputs names 'z'" in refusal(f"{KEEL}@outputs z\n{rows}")


def test_arff_is_read_whatever_a_csv_name_says(read, cli, tmp_path):
    data = read("% note, 2\n\n" + HEADER + "1,red\n", "data.csv")
    assert data.header == read(HEADER).header
    assert "holds ARFF" in cli(["CSVLoader", "data.csv"]).err


def test_a_slip_in_a_date_pattern_is_refused_at_its_line(refusal):
    assert "line 2:" in refusal(one_column("date yyyy-mm-dd", "2020-03-15"))


def test_sparse_rows_stay_sparse_and_remember_their_form(read):
    data = read(HEADER + "{1 green,0 2}\n{}\n0,red\n{0 ?}\n")
    assert data.is_sparse
    assert rows_of(data) == ["{0 2,1 green}", "{}", "0,red", "{0 ?}"]
    assert not read(HEADER + "0,red\n").is_sparse


def test_a_string_left_out_of_a_sparse_row_is_empty(read):
    assert rows_of(read(one_column("string", "{0 x}\n{}\n"))) == ["{0 x}", "{0 ''}"]


@pytest.mark.parametrize(
    ("declaration", "pattern", "row", "milliseconds"),
    [
        ("", "yyyy-MM-dd'T'HH:mm:ss", "1970-01-02T00:00:01", 86_401_000),
        ("yyyy-MM-dd HH:mm {2} % note", "yyyy-MM-dd HH:mm", "'1970-01-01 00:01'", 60_000),
        ('"d MMM, yyyy" {2}', "d MMM, yyyy", "'2 jan, 1970'", 86_400_000),
    ],
)
def test_dates(read, declaration, pattern, row, milliseconds):
    data = read(one_column(f"date {declaration}", row))
    assert data.header.attributes[0].date_format == pattern
    assert data.header.attributes[0].weight == (2 if declaration else 1)
    assert data.values.tolist() == [[milliseconds]]


def test_a_relational_value_is_rows_of_its_own(read):
    nested = "relational\n@attribute x real\n@attribute y {p,q}\n@end A"
    data = read(one_column(nested, "\"1,p\\n2,q,{3}\"\n''\n?\n"))
    assert data.header.attributes[0].kind is Kind.RELATIONAL
    full, empty = data.pools[0]
    assert (full.values.tolist(), full.weights.tolist()) == ([[1, 0], [2, 1]], [1, 3])
    assert len(empty) == 0
    assert rows_of(data) == [r"'1,p\n2,q,{3}'", "''", "?"]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("31,red,77", ["'77'", "colour"]),
        ("31,red 32,red", ["'32'"]),
        ("31", ["colour"]),
        (",red", ["written ?"]),
        ("31,'red", ["quote"]),
        ("31,gren", ["'gren'", "colour", "Did you mean green?"]),
        ("old,red", ["'old'", "age"]),
        ("{0 1,17 2}", ["'17'", "0 to 1"]),
        ("{-1 2}", ["'-1'"]),
        ("{0 1,0 2}", ["twice", "age"]),
        ("{0 1", ["closing }"]),
        ("{0}", ["age"]),
        ("31,red,{heavy}", ["weight", "heavy"]),
        ("31,red,{NaN}", ["weight"]),
        ("31,red,{1} 2", ["'2'"]),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_bad_rows_name_their_line_and_fault(refusal, row, words, line_end):
    message = refusal(f"{HEADER}30,red\n\n{row}\n32,red\n".replace("\n", line_end))
    assert [word for word in ["line 7:", *words] if word not in message] == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a,b\n1,2\n", ["line 1:", "@relation", ".csv"]),
        ("@relation\n", ["line 1:", "name"]),
        ("@relation r\n@data\n", ["line 2:", "@attribute"]),
        ("@relation r\n# note\n", ["line 2:", "'#'"]),
        ("@relation r\n@attribute a real", ["@data"]),
        ("@relation r\n@attribute sepal length real\n", ["line 2:", "'length'"]),
        (one_column("float"), ["line 2:", "'float'"]),
        (one_column(""), ["line 2:", "no type"]),
        (one_column("real\n@attribute a real"), ["line 3:", "'a'"]),
        (one_column("{x,\ny,x}"), ["line 3:", "'x' twice"]),
        (one_column("{x,y"), ["line 2:", "closing }"]),
        (one_column("integer {0,1}"), ["line 2:", "weight"]),
        (one_column("date yyyy-qq"), ["line 2:", "letter q"]),
        (one_column("date yyyy-MM-dd", "2021-02-30"), ["line 4:", "2021-02-30", "yyyy-MM-dd"]),
        (one_column("relational\n@attribute x real\n@end b"), ["line 4:", "'b'"]),
        (one_column("relational\n@attribute x real\n@end a", "'1\\nz'"), ["line 6,", "'z'"]),
        (one_column("relational\n@attribute a " * 33 + "real"), ["nested more than 32"]),
        (one_column("{}", "{}"), ["has 0 values"]),
    ],
)
def test_bad_headers_and_values(refusal, content, words):
    message = refusal(content)
    assert [word for word in words if word not in message] == []


def test_messages_cannot_steer_a_terminal(refusal):
    assert refusal(HEADER + "1,'\x1b[2J" + "x" * 500 + "'").isprintable()
    assert refusal("\x1b[32m@relation r").isprintable()
