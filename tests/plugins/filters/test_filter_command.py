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
    assert cli("Normalize -b -i a.arff -o b.arff -r b.arff -s a.arff").status == 0
    assert batches_in((tmp_path / "a.arff").read_text()) == [["0.25,q"]]
    assert batches_in((tmp_path / "b.arff").read_text()) == [["0,p", "1,q"]]


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("Remove -R 7 -i a.arff -o a.arff", "1 to 2"),
        ("Normalize -b -i a.arff -o a.arff -r iris.arff", "5 attributes"),
        ("Normalize -b -i a.arff -o a.arff -r b.arff -s none/b.arff", "none/b.arff"),
        ("Normalize -b -i a.arff -o b.arff -r b.arff -s b.arff", "its own"),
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
