import csv
import io

import pytest

from tools.programs import without_timings

HEADER = "@relation r\n@attribute size numeric\n@attribute class {{{}}}\n@data\n"
FULL = "weka.classifiers.meta.Bagging -t iris.arff -x 2 -I 2 -W weka.classifiers.functions."


def report(cli, line):
    result = cli(line)
    assert (result.status, result.err) == (0, "")
    return without_timings(result.out)


@pytest.mark.parametrize(
    "line",
    [
        "-t iris.arff -x 2 -W Bagging -- -I 2 -W MLP -- -N 5",
        "-t iris.arff -x 2 -W Bagging -- -I 2 -- MLP -N 5",
        "-W Bagging -I 2 -t iris.arff -x 2 -- MLP -N 5",
        "Bagging -t iris.arff -x 2 -I 2 -W MLP -i -- -N 5",
        "weka.Run -no-load .Bagging -t iris.arff -x 2 -I 2 -W MLP -- -N 5",
        "--threads 1 Bagging -t iris.arff -x 2 -I 2 -W MLP -- -N 5",
        "Bagging -t iris.arff -x 2 -I 2 -W MLP -- -N 5 --threads=5",
    ],
)
def test_these_are_one_run(cli, line):
    assert report(cli, line) == report(cli, FULL + "MultilayerPerceptron -- -N 5")


@pytest.mark.parametrize(
    ("line", "fragments"),
    [
        ("Baggin -t iris.arff", ["Baggin", "Did you mean Bagging"]),
        ("perdict a b", ["Did you mean predict"]),
        ("J48 -t iris.arff -nocv", ["-nocv", "Did you mean -no-cv"]),
        ("-W Bagging -- J48 -t iris.arff", ["-t", "before the first --"]),
        ("-t iris.arff -W Bagging -- J48 -x 3", ["-x", "before the first --"]),
        ("Bagging -t iris.arff -P 150", ["-P", "at most 100"]),
        ("J48 -t iris.arff -x 1", ["wekalike: -x", "at least 2"]),
        ("J48 -t absent.arff", ["absent.arff"]),
        ("J48 -t cpu.arff", ["numeric class 'class'", "NumericToNominal"]),
        ("Bagging -t cpu.arff -W J48", ["Bagging over J48", "numeric class"]),
        ("J48 -t iris.arff -c 9", ["-c 9", "1 to 5"]),
        ("J48 -t iris.arff -T glass.arff", ["glass.arff", "no column 'sepallength'"]),
        ("J48 -t iris.arff -T iris.arff -no-cv", ["-no-cv"]),
        ("J48 -t iris.arff -z Tree", ["-z", "Java"]),
        ("J48 -xml options.xml", ["-xml", "Java"]),
        ("ZeroR -t iris.arff -g", ["no graph"]),
        ("ZeroR -t cpu.arff -r", ["-r", "nominal"]),
        ("ZeroR -t iris.arff -p 9", ["-p", "1 to 5"]),
        ("ZeroR -t iris.arff -d absent/zero.model", ["absent/zero.model"]),
        ("ZeroR -t iris.arff --threads 0", ["threads"]),
        ("-t iris.arff", ["Name a scheme"]),
        ("J48", ["-t"]),
    ],
)
def test_bad_input_gets_one_line_and_no_report(cli, line, fragments):
    result = cli(line)
    assert result.status != 0
    assert (result.out, result.err.count("\n")) == ("", 1)
    assert [fragment for fragment in fragments if fragment not in result.err] == []


def test_a_bad_test_row_is_an_error_and_not_the_end_of_the_file(cli, tmp_path):
    (tmp_path / "train.arff").write_text(HEADER.format("a,b") + "1,a\n2,b\n")
    (tmp_path / "test.arff").write_text(HEADER.format("a,b") + "1,a\nx,b\n2,b\n")
    result = cli("ZeroR -t train.arff -T test.arff")
    assert (result.status, result.out) == (1, "")
    assert "line 6" in result.err


def test_test_labels_in_another_order_are_matched(cli, tmp_path):
    rows = "1,a\n2,a\n8,b\n9,b\n"
    (tmp_path / "train.arff").write_text(HEADER.format("a,b") + rows)
    (tmp_path / "test.arff").write_text(HEADER.format("b,a") + rows)
    line = "J48 -t train.arff -T "
    assert report(cli, line + "test.arff") == report(cli, line + "train.arff")


def test_the_class_can_be_named(cli):
    line = "J48 -t weather.nominal.arff -c "
    assert report(cli, line + "windy") == report(cli, line + "4")


def test_a_prediction_of_zero_is_listed_as_zero(cli, tmp_path):
    (tmp_path / "zero.csv").write_text("size,class\n1,-1\n2,1\n3,\n")
    line = "ZeroR -t zero.csv --numeric last -no-cv -classifications "
    assert "1,-1,0,1\n2,1,0,-1\n3,?,0,?\n" in report(cli, line + "CSV")
    assert report(cli, line + "XML").count("<predicted_value>0</predicted_value>") == 3


def test_labels_stay_text_in_every_listing(cli, tmp_path):
    (tmp_path / "odd.arff").write_text(HEADER.format("'<a,b>',c") + "1,'<a,b>'\n")
    line = "ZeroR -t odd.arff -no-cv -classifications "
    assert '1,"1:<a,b>","1:<a,b>",,0.667' in report(cli, line + "CSV")
    assert "<a," not in report(cli, line + "HTML") + report(cli, line + "XML")


def test_a_listing_copies_values_unchanged_and_holds_no_formula(cli, tmp_path):
    (tmp_path / "t.arff").write_text(
        "@relation r\n@attribute =A1 string\n@attribute x real\n@attribute c {a,b}\n@data\n"
        "=1+1,1.2e-7,a\n'x,=2',-3,a\n"
    )
    lines = report(cli, "ZeroR -t t.arff -no-cv -classifications 'CSV -p 1,2'").split()[-3:]
    assert [line.split(",", 5)[5] for line in lines] == [
        "'=A1',x",
        "'=1+1',0.00000012",
        '"x,=2",-3',
    ]


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("-toggle kapa", "Did you mean kappa?"),
        ("-g -p 0", "only one"),
        ("-r -p 0", "only one"),
        ("-g -threshold-file t.csv", "scores nothing"),
        ("-classifications CSV -p 1", "in the quotes"),
        ("-classifications 'XML -file t.csv'", "ends in .xml"),
        ("--html t.arff", "ends in .html"),
    ],
)
def test_an_option_that_cannot_be_obeyed_is_refused(cli, words, fault):
    result = cli(f"J48 -t iris.arff {words}")
    assert (result.status, result.out) == (2, "")
    assert fault in result.err


def test_nesting_past_the_limit_gets_one_line(cli):
    assert "nested more than" in cli("-t iris.arff " + "-W Bagging -- " * 2000).err


def test_a_split_is_scored_even_with_no_cv_and_v(cli):
    assert "Error on test split" in report(cli, "ZeroR -t iris.arff -split-percentage 50 -no-cv -v")


def test_a_graph_run_still_saves(cli):
    assert report(cli, "J48 -t iris.arff -g -d tree.model").startswith("digraph")
    assert "147" in report(cli, "-l tree.model -T iris.arff")


def test_a_threshold_file_holds_the_curve(cli, tmp_path):
    report(cli, "J48 -t iris.arff -no-cv -threshold-file roc.csv -threshold-label Iris-setosa")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "roc.csv").read_text()), quotechar="'"))
    points = [(row["True Positives"], row["False Positives"]) for row in rows]
    assert points == [("50", "100"), ("50", "0"), ("0", "0")]


def test_rounds_can_be_added_to_a_saved_model(cli):
    report(cli, "AdaBoostM1 -t iris.arff -no-cv -I 3 -Q -resume -d boost.model")
    line = "AdaBoostM1 -T iris.arff -l boost.model -t iris.arff"
    direct = report(cli, "AdaBoostM1 -T iris.arff -t iris.arff -I 5 -Q")
    assert direct.endswith(report(cli, line + " -continue-iterating -I 2 -Q"))
    assert "-continue-iterating" in cli(line).err
    assert "cannot change" in cli(line + " -continue-iterating -S 9").err


@pytest.mark.parametrize(
    ("line", "message"),
    [("ZeroR", "holds a J48"), ("J48 -M 5", "own options"), ("J48 -c 1", "predicts 'class'")],
)
def test_a_saved_model_must_be_the_one_asked_for(cli, line, message):
    report(cli, "J48 -t iris.arff -no-cv -d tree.model")
    assert message in cli(line + " -l tree.model -T iris.arff").err
