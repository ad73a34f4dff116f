import csv
import io
import os
import threading

import pytest


@pytest.fixture
def predict(cli, tmp_path):
    rows = "".join(f"{size},red,small\n{size + 10},blue,=big\n" for size in range(4))
    (tmp_path / "train.csv").write_text("size,colour,class\n" + rows)
    assert cli("J48 -t train.csv -no-cv -d tree.model").status == 0

    def run(text, options="", name="new.csv"):
        (tmp_path / name).write_text(text)
        return cli(f"predict tree.model {name} {options}")

    return run


def table(result):
    assert result.status == 0, result.err
    return list(csv.reader(io.StringIO(result.out)))


def test_columns_are_found_by_name_and_ids_are_copied_as_text(predict):
    result = predict('colour,id,size\nblue,007,12\nred,"@a,b",1\n', "--keep id")
    assert table(result) == [
        ["row", "id", "predicted", "probability_small", "probability_=big"],
        ["1", "007", "'=big", "0.0", "1.0"],
        ["2", "'@a,b", "small", "1.0", "0.0"],
    ]


def test_whatever_the_class_column_holds_is_ignored(predict):
    assert table(predict("size,colour,class\n1,red,unheard of\n"))[1][1] == "small"


def test_sparse_rows_with_their_own_label_order(predict):
    text = (
        "@relation r\n@attribute colour {blue,red}\n@attribute size real\n@data\n{1 12}\n{0 red}\n"
    )
    assert [row[1] for row in table(predict(text, name="new.arff"))[1:]] == ["'=big", "small"]


@pytest.mark.parametrize(
    ("text", "options", "fragment"),
    [
        ("size,other\n1,2\n", "", "no column 'colour'"),
        ("size,colour\nbig,red\n", "", "line 2: 'big' is not a number"),
        ("size,colour\n1,red\n", "--keep sise", "Did you mean size"),
    ],
)
def test_data_that_does_not_fit_is_refused(predict, text, options, fragment):
    result = predict(text, options)
    assert (result.status, result.out) == (1, "")
    assert fragment in result.err


def test_a_numeric_class_has_one_full_precision_column(cli):
    cli("ZeroR -t cpu.arff -no-cv -d mean.model")
    rows = table(cli("predict mean.model cpu.arff"))
    assert rows[:2] == [["row", "predicted"], ["1", "105.622009569378"]]


def test_an_empty_row_keeps_its_line(predict):
    rows = table(predict("size,colour\n1,red\n,\n12,blue\n", "--keep size"))
    assert [row[:2] for row in rows[1:]] == [["1", "1"], ["2", ""], ["3", "12"]]


@pytest.mark.posix
def test_a_pipe_is_read_once(predict, cli, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    writer = threading.Thread(target=pipe.write_text, args=["size,colour\n012,blue\n"])
    writer.start()
    assert table(cli("predict tree.model pipe.csv --keep size"))[1][:3] == ["1", "012", "'=big"]
    writer.join()


def test_a_threshold_is_for_the_label_that_was_rarer_in_training(cli):
    cli("NaiveBayes -t labor.arff -no-cv -d labor.model")
    result = cli("predict labor.model labor.arff --threshold 0.001")
    assert result.err == "wekalike: Predicting bad where its probability is at least 0.001.\n"
    rows = table(result)[1:]
    assert [row[1] == "bad" for row in rows] == [float(row[2]) >= 0.001 for row in rows]
    assert rows != table(cli("predict labor.model labor.arff"))[1:]


def test_a_models_own_threshold_holds_unless_another_is_given(cli):
    cli("TuneThreshold -t labor.arff -no-cv -d own.model --metric recall -W NaiveBayes")
    cli("NaiveBayes -t labor.arff -no-cv -d plain.model")
    plain = table(cli("predict plain.model labor.arff"))
    assert table(cli("predict own.model labor.arff")) != plain
    assert table(cli("predict own.model labor.arff --threshold 0.5")) == plain


@pytest.mark.parametrize(
    ("data", "options", "fragment"),
    [
        ("iris", "--threshold 0.3", "Say with --positive"),
        ("labor", "--threshold 30", "from 0 to 1"),
        ("labor", "--threshold 0.3 --positive fine", "Use one of: bad, good"),
        ("labor", "--positive good", "Add --threshold"),
        ("cpu", "--threshold 0.3", "is numeric"),
    ],
)
def test_a_threshold_that_does_not_fit_is_refused(cli, data, options, fragment):
    cli(f"ZeroR -t {data}.arff -no-cv -d some.model")
    result = cli(f"predict some.model {data}.arff {options}")
    assert (result.status, result.out) == (2, "")
    assert fragment in result.err
