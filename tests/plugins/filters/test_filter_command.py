import gzip
import subprocess
import sys

import pytest

HEADER = "@relation r\n@attribute x numeric\n@attribute c {p,q}\n@data\n"


@pytest.fixture(autouse=True)
def _batches(tmp_path):
    (tmp_path / "a.arff").write_text(HEADER + "0,p\n4,q\n")
    (tmp_path / "b.arff").write_text(HEADER + "1,q\n")


def batches_in(text):
    return [part.partition("@")[0].split() for part in text.split("@data")[1:]]


def test_both_batches_can_go_to_standard_output(cli):
    assert batches_in(cli("Normalize -b -i a.arff -r b.arff").out) == [["0,p", "1,q"], ["0.25,q"]]


def test_a_second_batch_in_csv_is_read_under_the_first_header(cli, tmp_path):
    (tmp_path / "b.csv").write_text("c;x\nq;1,0\n")
    assert cli("Normalize -b -i a.arff -o x.arff -r b.csv -s y.arff.gz").status == 0
    assert batches_in(gzip.decompress((tmp_path / "y.arff.gz").read_bytes()).decode()) == [
        ["0.25,q"]
    ]


def test_filters_can_be_piped(tmp_path):
    text = (tmp_path / "a.arff").read_text()
    for words in (["Remove", "-R", "2"], ["Normalize"]):
        command = [sys.executable, "-m", "wekalike", *words]
        text = subprocess.run(command, input=text, capture_output=True, text=True).stdout
    assert batches_in(text) == [["0", "1"]]
    assert "Remove-R2-weka.filters.unsupervised.attribute.Normalize-S1.0-T0.0\n" in text


def test_input_and_output_may_be_one_file(cli, tmp_path):
    assert cli("Normalize -b -i a.arff -o a.arff -r b.arff -s b.arff").status == 0
    assert batches_in((tmp_path / "b.arff").read_text()) == [["0.25,q"]]
    assert batches_in((tmp_path / "a.arff").read_text()) == [["0,p", "1,q"]]


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("Remove -R 7 -i a.arff -o a.arff", "1 to 2"),
        ("Normalize -b -i a.arff -o a.arff -r iris.arff", "no column 'x'"),
        ("Normalize -b -i a.arff -o a.arff -r b.arff -s none/b.arff", "none/b.arff"),
        ("Normalize -b -i a.arff -o c.arff -r b.arff -s c.arff", "its own"),
        ("Normalize -i a.arff -o a.xrff", "ends in .arff"),
        ("Normalize -i a.arff -o a.arff -r b.arff", "needs -b"),
        ("Normalize -i a.arff -z Source", "-z"),
        ("ClassBalancer -i a.arff -o a.arff", "-c last"),
    ],
)
def test_a_failed_run_prints_nothing_and_changes_no_file(cli, tmp_path, words, fault):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = cli(words)
    assert (result.status != 0, result.out) == (True, "")
    assert fault in result.err
    assert {path: path.read_bytes() for path in tmp_path.glob("*") if path.stem != "iris"} == before


def test_a_saved_model_adds_its_predictions(cli):
    cli("IBk -t a.arff -no-cv -d a.model")
    adding = "AddClassification -c last -classification -serialized a.model -i"
    assert batches_in(cli(f"{adding} b.arff").out) == [["1,q,p"]]
    assert "another header" in cli(f"{adding} iris.arff").err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("o.csv", "x,c\n0,p\n1,q\n"),
        ("o.tsv", "x\tc\n0\tp\n1\tq\n"),
        ("o.libsvm", "0.0\n1.0 1:1.0\n"),
    ],
)
def test_the_name_decides_the_format(cli, tmp_path, name, text):
    cli(f"Normalize -i a.arff -o {name}")
    cli(f"Normalize -i a.arff -o {name}.gz")
    packed = (tmp_path / f"{name}.gz").read_bytes()
    assert (tmp_path / name).read_text() == gzip.decompress(packed).decode() == text


@pytest.mark.parametrize(
    ("words", "values", "expected"),
    [
        ("AllFilter", "0.00000012 5.123456789", "0.00000012 5.123456789"),
        ("AllFilter -decimal 7", "0.00000012 5.123456789", "0.0000001 5.1234568"),
        ("Normalize", "0 0.1000000001 0.3", "0 0.333333 1"),
        ("Normalize -S 0.001", "0 1 4096", "0 0.000000244140625 0.001"),
        ("Normalize -S 0.001 -decimal 6", "0 1 4096", "0 0 0.001"),
        ("ReplaceMissingValues", "0 0 1 ?", "0 0 1 0.333333"),
        ("ReplaceMissingValues", "0.00000012 2 ?", "0.00000012 2 1.00000006"),
    ],
)
def test_copies_keep_their_digits_and_results_get_six(cli, tmp_path, words, values, expected):
    (tmp_path / "a.arff").write_text(HEADER + "".join(f"{each},p\n" for each in values.split()))
    assert batches_in(cli(f"{words} -i a.arff").out) == [[f"{x},p" for x in expected.split()]]


def test_sparse_rows_and_weights_keep_their_digits_too(cli, tmp_path):
    (tmp_path / "a.arff").write_text(HEADER + "{0 0.123456789},{1e-7}\n{1 q}\n")
    assert cli("Reorder -R 2,1 -i a.arff").out.endswith("{1 0.123456789},{0.0000001}\n{0 q}\n")
    (tmp_path / "a.arff").write_text(HEADER + "1,p\n" * 3 + "1,q\n")
    assert cli("ClassBalancer -c last -i a.arff").out.endswith("1,p,{0.666667}\n1,q,{2}\n")
