import contextlib
import os

import pytest

from wekalike.cli.run import run
from wekalike.errors import OptionError
from wekalike.files import declare_paths, write_text
from wekalike.guard import guarded_run

ROWS = "@relation r\n@attribute x numeric\n@attribute c {a,b}\n@data\n" + "1,a\n2,b\n" * 5
WORDS = 'FilteredClassifier -F "StringToWordVector -dictionary {}"'
EXPERIMENT = (
    "Experiment -r -U 1 -T d.arff {} "
    "-P RandomSplitResultProducer -- -W ClassifierSplitEvaluator -- -W ZeroR"
)


@pytest.fixture(autouse=True)
def _files(cli, tmp_path):
    (tmp_path / "d.arff").write_text(ROWS)
    (tmp_path / "e.arff").write_text(ROWS)
    (tmp_path / "d.csv").write_text("x,c\n1,a\n")
    (tmp_path / "r.cost").write_text("2 2\n0 1\n1 0\n")
    (tmp_path / "pair.names").write_text("a,b.\nx: continuous.\n")
    (tmp_path / "pair.data").write_text("1,a\n2,b\n")
    (tmp_path / "link").symlink_to("d.arff")
    (tmp_path / "twin").hardlink_to(tmp_path / "d.arff")
    cli("ZeroR -t d.arff -no-cv -d m")


def need_link(folder):
    if not (folder / "link").is_symlink():
        pytest.skip("Wine makes no symbolic links")


@pytest.mark.parametrize(
    "words",
    [
        "predict m d.csv -o d.csv",
        "predict m d.csv -o ./m",
        "J48 -t d.arff --html link",
        "J48 -t d.arff -d twin",
        "J48 -t d.arff -d same --html same",
        "J48 -t d.arff -m r.cost -classifications 'CSV -file r.cost'",
        "J48 -t pair.names -classifications 'CSV -file link' -T d.arff",
        "-l m -T d.arff --html m",
        "CostSensitiveClassifier -t d.arff -C r.cost -d r.cost",
        "CostSensitiveClassifier -t d.arff -d r.cost",
        "InputMappedClassifier -t d.arff -L m --html m",
        f"Bagging -t d.arff -W {WORDS.format('d.arff').replace(' -F', ' -- -F')}",
        f"{WORDS.format('out')} -t d.arff -d out",
        "StringToWordVector -i pair.names -dictionary pair.data",
        "StringToWordVector -i d.arff -o d.arff -dictionary d.arff",
        "StringToWordVector -i d.arff -o m -stopwords-handler 'WordsFromFile -stopwords m'",
        "AddClassification -i d.arff -c last -serialized m -o m",
        "Normalize -b -i d.arff -o e.arff -r e.arff -s out.arff",
        "Normalize -b -i d.arff -o out.arff -r e.arff -s d.arff",
        "distill -t d.arff -d link ZeroR",
        f"compare -t d.arff --runs 1 '{WORDS.format('d.arff')}'",
        EXPERIMENT.format("-D 'InstancesResultListener -O d.arff'"),
        EXPERIMENT.format("-s out -D 'CSVResultListener -O out'"),
    ],
)
def test_no_output_replaces_another_file_of_the_run(cli, tmp_path, words):
    if "link" in words:
        need_link(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = cli(words)
    assert (result.status, result.out) == (2, "")
    assert "is an input" in result.err or "its own file" in result.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "words",
    [
        "Normalize -i d.csv -o d.csv",
        "ArffSaver -i d.arff -o link",
        "-l m -T d.arff -d m",
        "ZeroR -t d.arff -d old.arff",
        f"J48 -t d.arff -T d.arff -d {os.devnull} --html {os.devnull}",
        f"{WORDS.format('words')} -t d.arff -x 2",
        f"compare -t d.arff --runs 1 -x 2 --no-report --out o '{WORDS.format('words')}'",
    ],
)
def test_a_run_may_replace_its_own_outputs_and_convert_in_place(cli, words):
    assert [cli(words).status for _ in range(2)] == [0, 0]


def test_an_output_is_not_the_file_that_takes_the_report(tmp_path, capsys):
    with contextlib.chdir(tmp_path), (tmp_path / "log").open("a") as log:
        with contextlib.redirect_stdout(log):
            assert run(["ZeroR", "-t", "d.arff", "-d", "log"]) == 2
        assert os.path.samestat(os.fstat(log.fileno()), (tmp_path / "log").stat())
    assert "standard output" in capsys.readouterr().err


def test_code_that_declares_nothing_is_guarded(tmp_path):
    need_link(tmp_path)
    with guarded_run():
        (tmp_path / "d.arff").read_text()
        with pytest.raises(OptionError, match="is an input"):
            write_text(tmp_path / "link", "")
        declare_paths(inputs=[tmp_path / "d.arff"], outputs={})
        with pytest.raises(OptionError, match="is an input"):
            (tmp_path / "d.arff").write_text("")
    assert (tmp_path / "d.arff").read_text() == ROWS
