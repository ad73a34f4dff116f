import csv
import io

import numpy as np
import pytest

import wekalike
from tools.result_tables import listener_rows, without_clock_columns
from wekalike.experiment.designs import CrossValidation, RandomSplit
from wekalike.experiment.weka.setup_file import read_setup

TO_STDOUT = 'Experiment -r -D "CSVResultListener -O -"'
FOLDS = "-P CrossValidationResultProducer -- -X 3 -W ClassifierSplitEvaluator --"


def test_a_saved_setup_gives_wekas_results(cli, tmp_path, saved_setup, weka_results):
    result = cli("weka.experiment.Experiment -l setup.xml -r")
    assert (result.status, result.out, result.err) == (0, "", "")
    written = (tmp_path / "results.arff").read_text()
    assert without_clock_columns(written) == without_clock_columns(weka_results)


def test_the_rows_of_folds_and_splits(load):
    labor = load("labor")
    first_fold = CrossValidation(4).splits(labor, 3)[0].test + 1
    assert first_fold.tolist() == [10, 12, 31, 50, 49, 57, 51, 9, 56, 6, 45, 33, 44, 37, 42]
    splits = [RandomSplit(70).splits(labor, run)[0] for run in (1, 2, 3, 4)]
    assert [len(split.train) for split in splits] == [40, 40, 39, 40]
    assert (splits[0].test + 1)[:6].tolist() == [57, 38, 28, 17, 25, 37]
    assert RandomSplit(50, keeps_order=True).splits(labor, 9)[0].train.tolist() == [*range(29)]


def test_a_setup_can_order_by_data_set_and_put_the_class_first(cli, saved_setup):
    text = saved_setup.read_text().replace('First" primitive="yes">true', 'First">false')
    saved_setup.write_text(text)
    lines = cli("Experiment -l setup.xml -r -verbose").out.splitlines()
    assert lines[2] == "Iteration: Classifier=2:weka.classifiers.trees.J48 Dataset=iris.arff Run=1"
    saved_setup.write_text(text.replace('classFirst">false', 'classFirst">true'))
    assert "'sepallength' is not nominal" in cli("Experiment -l setup.xml -r").err


def test_a_saved_setup_loads_again(cli, tmp_path, saved_setup):
    assert cli("Experiment -l setup.xml -s copy.exp -T vote.arff").status == 0
    copy, original = read_setup(tmp_path / "copy.exp"), read_setup(saved_setup)
    assert copy.data_files == (*original.data_files, "vote.arff")
    assert (copy.schemes, copy.producer) == (original.schemes, original.producer)
    assert not (tmp_path / "results.arff").exists()
    typed = cli(f"{TO_STDOUT} -s typed.xml -U 2 -T iris.arff {FOLDS} -C 2 -P -W J48 -- -U")
    loaded = cli("Experiment -l typed.xml -r")
    assert without_clock_columns(loaded.out) == without_clock_columns(typed.out)


def test_typed_options_amend_a_loaded_setup(cli, tmp_path, saved_setup):
    cli(f"{TO_STDOUT} -s typed.xml -L 2 -U 2 -T iris.arff {FOLDS} -W ZeroR")
    rows = listener_rows(cli("Experiment -l typed.xml -r -L 1 -U 3").out)
    assert sorted({row["Key_Run"] for row in rows}) == ["1", "2", "3"]
    cli(f'Experiment -l typed.xml -r -D "CSVResultListener -O r.csv" {FOLDS} -W OneR')
    assert (tmp_path / "r.csv").read_text().count("OneR") == 3
    assert cli("Experiment -l typed.xml -r -- -X 5").status == 2
    assert "has a list of schemes" in cli(f"Experiment -l setup.xml -r {FOLDS} -W OneR").err


def test_failed_runs_are_reported_and_the_rest_go_on(cli):
    result = cli(f"{TO_STDOUT} -U 2 -T absent.arff -T cpu.arff -T iris.arff {FOLDS} -W J48")
    assert result.status == 1
    assert [row["Key_Dataset"] for row in listener_rows(result.out)] == ["iris"] * 6
    assert result.err.splitlines() == [
        "wekalike: J48 on absent.arff, run 1: There is no file absent.arff.",
        "wekalike: J48 on cpu.arff, run 1: The class 'class' is not nominal. "
        "Use RegressionSplitEvaluator.",
        "wekalike: 4 of 6 runs failed.",
    ]


def test_a_run_keeps_the_folds_before_its_failure(cli, plugins):
    line = f"--plugins plugins {TO_STDOUT} -U 1 -T weather.nominal.arff {FOLDS} -W Mishap -- -E 10"
    result = cli(line)
    assert [row["Key_Fold"] for row in listener_rows(result.out)] == ["1", "2"]
    assert "ZeroDivisionError: a slip in the plugin" in result.err


def test_results_survive_an_experiment_in_which_nothing_works(cli, tmp_path):
    (tmp_path / "old.csv").write_text("precious")
    result = cli(f'Experiment -r -T absent.arff -D "CSVResultListener -O old.csv" {FOLDS} -W J48')
    assert result.status == 1
    assert (tmp_path / "old.csv").read_text() == "precious"


def test_results_without_a_file_are_printed(cli):
    result = cli(f"Experiment -r -U 1 -T iris.arff -D InstancesResultListener {FOLDS} -W ZeroR")
    assert result.out.startswith("@relation InstanceResultListener\n")


def test_a_relation_is_no_formula(cli, tmp_path):
    (tmp_path / "f.arff").write_text("@relation =cmd()\n@attribute c {a,b}\n@data\na\nb\na\n")
    assert "\n'=cmd()',1,1," in cli(f"{TO_STDOUT} -U 1 -T f.arff {FOLDS} -W ZeroR").out


def test_a_comma_stays_within_its_field(cli, tmp_path):
    (tmp_path / "f.arff").write_text("@relation 'R1,2'\n@attribute c {a,b}\n@data\na\nb\na\n")
    scheme = "-W FilteredClassifier -- -F 'Remove -R 2,first' -W ZeroR"
    for words, text in {"f.arff {} -W ZeroR": "R1,2", f"iris.arff {{}} {scheme}": ",first"}.items():
        printed = cli(f"{TO_STDOUT} -U 1 -T {words.format(FOLDS)}").out
        names, row, *_ = csv.reader(io.StringIO(printed))
        assert len(row) == len(names)
        assert any(text in field for field in row)


def test_networks_that_train_together_score_as_they_do_alone(load, monkeypatch):
    scheme = wekalike.Classifier.from_spec("MLP -N 3")
    batches = []
    train_many = type(scheme).train_many
    spy = classmethod(lambda _, jobs: batches.append(len(jobs)) or train_many(jobs))
    monkeypatch.setattr(type(scheme), "train_many", spy)
    errors = wekalike.compare({"net": scheme}, load("iris"), runs=2, folds=3, metric="mae")
    assert batches == [6]
    alone = [wekalike.cross_validate(scheme, load("iris"), 3, seed) for seed in (1, 2)]
    by_run = errors["iris", "net"].values.reshape(2, 3).mean(axis=1)
    np.testing.assert_allclose(by_run, [result.mean_absolute_error for result in alone])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (f"-r -T iris.arff {FOLDS} -W J48", "needs a listener"),
        ("-r -T iris.arff -D CSVResultListener", "needs a producer"),
        (f"-r -D CSVResultListener {FOLDS} -W J48", "needs a data set"),
        (f"-D DatabaseResultListener {FOLDS} -W J48", "no result listener named"),
        ("-D CSVResultListener -P AveragingResultProducer", "no result producer named"),
        (f"-D CSVResultListener {FOLDS}", "needs -W"),
        (f"-D CSVResultListener {FOLDS} -W J48 -M 3", "does not expect '-M'"),
        (f"-L 3 -U 2 -D CSVResultListener {FOLDS} -W J48", "must not be above"),
        (f"-r -U 2000000000 -T iris.arff -D CSVResultListener {FOLDS} -W J48", "GB of memory"),
        (f'-r -T iris.arff -D "CSVResultListener -O iris.arff" {FOLDS} -W J48', "is an input"),
        (f"-s iris.arff -T iris.arff -D CSVResultListener {FOLDS} -W J48", "is an input"),
        (f'-r -T iris.arff -D "CSVResultListener -O no/r.csv" {FOLDS} -W J48', "no folder"),
    ],
)
def test_refusals(cli, options, message):
    result = cli(f"Experiment {options}")
    assert result.status != 0
    assert message in result.err


@pytest.mark.parametrize("line", ["Experiment -h", "help Experiment", "weka.Run .Experiment -h"])
def test_help(cli, line):
    assert "RandomSplitResultProducer" in cli(line).out


def test_port_knows_the_experiment_classes(cli, tmp_path):
    (tmp_path / "s.sh").write_text(
        f'java weka.experiment.{TO_STDOUT} -U 2 -T "$1" {FOLDS} -W .OneR\n'
        "java weka.experiment.PairedCorrectedTTester -t r.arff -c 13 -G 4,5 -csv\n"
        f"java weka.experiment.Experiment -r -D weka.experiment.DatabaseResultListener {FOLDS} "
        "-W .J48\njava weka.experiment.Experiment -r -l study.exp\n"
    )
    out = cli("port s.sh").out
    assert "['weka.classifiers.rules.OneR -B 6'], [f'{arg1}'], runs=2, folds=3).results" in out
    assert "wekalike PairedCorrectedTTester -t r.arff" in out
    assert "no result listener named" in out
    assert "study.exp must be XML" in out
    assert "2 will work, 1 will not work, 1 cannot tell" in out
