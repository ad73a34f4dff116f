"""Metrics, positive labels, names, classes, folds, and the forms that a table takes."""

import csv
import io
import os
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest

import wekalike
from tools.programs import BUNDLED
from wekalike.evaluation.metrics import METRICS
from wekalike.experiment import grid, processes
from wekalike.parallel import set_threads
from wekalike.terminal import text_columns

SMALL = "compare --runs 1 -x 3"
FIRST_FORMAT = Path(__file__).parent / "data/format-1"


def records(result):
    assert result.status == 0, result.err
    return list(csv.DictReader(io.StringIO(result.out)))


@pytest.mark.parametrize(
    ("name", "positive"),
    [("labor", None), ("labor", "good"), ("iris", None), ("iris", "Iris-virginica")],
)
def test_each_metric_is_the_one_that_other_commands_use(load, name, positive):
    data = load(name)
    result = wekalike.compare("NaiveBayes", {name: data}, runs=1, folds=3, positive=positive)
    folds = wekalike.cross_validate("NaiveBayes", data, folds=3).batches
    for metric in (each for each in METRICS.values() if each.suits(data.header)):
        expected = [wekalike.Evaluation([fold]).score(metric.on(data, positive)) for fold in folds]
        unit = 100 if metric.name in ("accuracy", "error") else 1
        view = result.view(metric.name)
        assert view[name, "NaiveBayes"].values / unit == pytest.approx(expected), metric.name
        assert ("lower is better" in str(view)) == metric.lower_is_better


def test_the_positive_label_is_shown_and_kept(cli):
    line = f"{SMALL} -t labor.arff J48 --metric f1 --out out --no-report"
    assert cli(line).out.startswith("F1 of bad (higher is better)")
    named = cli(f"{line} --positive good").out
    assert named.startswith("F1 of good")
    assert cli("compare --out out --metric f1 --no-report").out == named


def test_a_positive_label_goes_to_the_sets_that_have_it(cli):
    line = f"{SMALL} -t labor.arff vote.arff iris.arff ZeroR --metric recall --format csv"
    for option in ("good", "labor=good"):
        rows = records(cli(f"{line} --positive {option}"))
        assert [row["positive"] for row in rows] == ["good", "republican", ""]
        assert [float(row["mean"]) for row in rows] == pytest.approx([1, 0, 1 / 3], abs=0.02)


def test_a_folder_of_the_first_format_shows_the_metrics_that_it_has():
    stored = wekalike.load_comparison(FIRST_FORMAT)
    assert str(stored.view("auc")).startswith("Weighted_avg_area_under_ROC")
    with pytest.raises(wekalike.OptionError, match="no log-loss"):
        str(stored.view("log-loss"))


def test_names_patterns_and_a_class_for_each_set(cli, tmp_path):
    for file in BUNDLED.glob("weather.*"):
        shutil.copy(file, tmp_path)
    words = f"{SMALL} -t 'weather.n*.arff' 'my tree=J48 -M 3' ZeroR --format csv"
    rows = records(cli(f"{words} -c weather.numeric=outlook -c windy"))
    assert [(row["dataset"], row["scheme"]) for row in rows[1:3]] == [
        ("weather.nominal", "ZeroR"),
        ("weather.numeric", "my tree"),
    ]
    windy, outlook = (records(cli(f"{words} -c {name}")) for name in ("windy", "outlook"))
    assert [row["mean"] for row in rows] == [row["mean"] for row in windy[:2] + outlook[2:]]
    (tmp_path / "study.toml").write_text(
        'data = ["weather.n*.arff"]\nschemes = {"my tree" = "J48 -M 3", ZeroR = "ZeroR"}\n'
        'class = {"weather.nominal" = "windy", "weather.numeric" = 1}\n'
    )
    assert records(cli(f"{SMALL} study.toml --format csv")) == rows


def test_an_equals_sign_in_an_option_names_nothing(cli):
    scheme = """FilteredClassifier -F "AddID -N a=b" -W ZeroR"""
    assert records(cli(f"{SMALL} -t iris.arff '{scheme}' --format csv"))[0]["scheme"] == scheme


def test_a_scheme_that_cannot_take_a_set_is_named_before_any_fit(load, monkeypatch):
    monkeypatch.setattr(grid, "run_task", lambda _task: pytest.fail("A fit came first."))
    with warnings.catch_warnings(action="error"), pytest.raises(Warning, match="not run on b"):
        wekalike.compare(["ZeroR", "J48"], {"a": load("iris"), "b": load("cpu")})


@pytest.fixture
def visits(tmp_path):
    """Each patient has one outcome, which nothing but their own rows gives away."""
    outcomes = np.random.default_rng(1).permutation(["ill", "well"] * 20)
    rows = (f"{row % 40},{row},{row % 40 * 1000},{outcomes[row % 40]}\n" for row in range(200))
    (tmp_path / "visits.csv").write_text("patient,day,height,outcome\n" + "".join(rows))


@pytest.mark.usefixtures("visits")
def test_folds_by_group_do_not_leak(cli):
    line = "compare -t visits.csv --runs 2 -x 4 'FilteredClassifier -F \"Remove -R day\" -W IBk'"
    assert float(records(cli(f"{line} --format csv"))[0]["mean"]) > 95
    grouped = records(cli(f"{line} --format csv --group patient --out out --no-report"))
    assert float(grouped[0]["mean"]) < 70
    assert "cross-validation grouped by patient" in cli("compare --out out --no-report").out


@pytest.mark.usefixtures("visits")
def test_folds_in_order_of_time_run_once(tmp_path):
    result = wekalike.compare(["ZeroR", "IBk"], tmp_path / "visits.csv", folds=4, time="day")
    assert "1 run of 4-fold cross-validation in order of day" in str(result)
    assert result.results.values[:4, 7:9].tolist() == [[40, 40], [80, 40], [120, 40], [160, 40]]


@pytest.fixture
def exports(tmp_path):
    """Customers with a fee over $14 leave. Only the first file has an ID."""
    rows = [f"2024-01-{row % 28 + 1:02},${row % 20}.50,{int(row % 20 >= 14)}" for row in range(60)]
    with_ids = "".join(f"C{number},{row}\n" for number, row in enumerate(rows))
    (tmp_path / "a.csv").write_text(f"Customer,Day,Fee,Left\n{with_ids}")
    (tmp_path / "b.csv").write_text("Day,Fee,Left\n" + "\n".join(rows))


@pytest.mark.usefixtures("exports")
def test_roles_go_to_the_sets_that_have_the_columns(cli, tmp_path):
    line = f"{SMALL} -t a.csv b.csv IBk REPTree --metric recall"
    result = cli(f"{line} --id Customer --numeric Fee --ignore Day")
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith("recall of 1 (higher")
    assert "a: Roles: --id Customer --ignore Day --nominal Left --numeric Fee" in result.out
    assert "b: Roles: --ignore Day --nominal Left --numeric Fee" in result.out
    (tmp_path / "study.toml").write_text('id = "Customer"\nnumeric = ["Fee"]\nignore = "Day"')
    assert cli(f"{line} study.toml") == result
    assert "Did you mean Customer" in cli(f"{line} --id Custmer").err
    assert "a: 'Customer' looks like an ID" in cli(line).err


@pytest.mark.usefixtures("exports")
def test_other_roles_are_another_result(cli):
    line = f"{SMALL} -t b.csv IBk --out out --no-report --ignore"
    assert cli(f"{line} Day").out.split("\n")[4] != cli(f"{line} Fee").out.split("\n")[4]


@pytest.mark.usefixtures("exports")
def test_a_time_column_of_dates_and_a_frame(cli, tmp_path):
    assert "in order of Day" in cli("compare -t b.csv -x 3 --time Day ZeroR").out
    frame = pytest.importorskip("pandas").read_csv(tmp_path / "a.csv")
    result = wekalike.compare("J48", frame, runs=1, roles=wekalike.Roles(infer=True))
    assert (result["frame", "J48"].mean, result.positive) == (100, {"frame": "1"})


def test_a_tuners_choices_are_columns_and_a_note(load):
    tuner = "Tune -P K=1,149 -W IBk"
    result = wekalike.compare({"tuned": tuner}, {"iris": load("iris")}, runs=1, folds=3)
    assert result["iris", "tuned"].chosen == {"K": {1: 3}}
    assert "measureChosen_K" in result.results.header.names
    assert "K=1 (3 of 3 folds)." in str(result)


def test_a_chosen_word_is_shown_as_a_word(load):
    tuner = "Tune -P kernel=RBFKernel,PolyKernel -W SMO"
    result = wekalike.compare(tuner, load("iris"), runs=1, folds=2)
    assert "kernel=PolyKernel (" in str(result) or "kernel=RBFKernel (" in str(result)


def test_folds_write_no_output_file(cli, tmp_path):
    rows = "'red wine',a\n'white rice',b\n" * 3
    (tmp_path / "t.arff").write_text(
        f"@relation t\n@attribute text string\n@attribute class {{a,b}}\n@data\n{rows}"
    )
    scheme = 'FilteredClassifier -F "StringToWordVector -dictionary words.txt" -W J48'
    assert cli(f"{SMALL} -t t.arff '{scheme}'").status == 0
    assert not (tmp_path / "words.txt").exists()


@pytest.mark.parametrize("width", [44, 60, 80])
def test_the_table_fits_the_terminal(load, monkeypatch, width):
    schemes = ["J48", "OneR", "ZeroR", "IBk", "NaiveBayes"]
    result = wekalike.compare(schemes, {"名" * 8 + "x" * 40: load("iris")}, runs=1, folds=2)
    monkeypatch.setenv("COLUMNS", str(width))
    text = str(result)
    assert max(map(text_columns, text.splitlines())) <= width
    heads = [line.split()[2:] for line in text.splitlines() if line.startswith("Data set")]
    assert len(heads) > 1
    assert [name for head in heads for name in head] == schemes


def test_latex_has_the_best_in_bold_and_compiles(load, tmp_path):
    schemes = {
        "a_b & 100% #1": "ZeroR",
        "[é]": "Bagging -I 2 -W J48 -- -U",
        "x -- y": "DecisionStump",
    }
    sets = {"$iris^2$": load("iris"), "*glass~": load("glass")}
    latex = wekalike.compare(schemes, sets, runs=1, folds=2, metric="error").format("latex")
    assert (latex.count(r"\textbf"), latex.count(r"\midrule")) == (2, 2)
    assert all(r"\textbf" not in line.split(r"\pm")[0] for line in latex.splitlines())
    if shutil.which("pdflatex"):
        preamble = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
        (tmp_path / "paper.tex").write_text(f"{preamble}\n{latex}\\end{{document}}", "utf-8")
        command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
        log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
        assert b"Overfull" not in log


@pytest.mark.parametrize(
    ("ending", "start"), [("pdf", b"%PDF"), ("svg", b"<?xml"), ("png", b"\x89PNG")]
)
def test_figures_as_files(cli, tmp_path, ending, start):
    pytest.importorskip("matplotlib")
    shutil.copy(BUNDLED / "iris.arff", tmp_path)
    (tmp_path / "study.toml").write_text('figures = "f"\ndata = {"../iris" = "iris.arff"}')
    result = cli(f"{SMALL} study.toml J48 ZeroR --figure-format {ending}")
    assert (result.status, result.err) == (0, "")
    files = sorted((tmp_path / "f").iterdir())
    assert [file.name for file in files] == [f"folds-1-_iris.{ending}", f"ranks.{ending}"]
    assert all(file.read_bytes().startswith(start) for file in files)


@pytest.fixture
def on_processes(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("needs fork")
    monkeypatch.setattr(processes, "FEWEST_CORES", 2)
    monkeypatch.setattr(grid, "run_task", lambda _task: pytest.fail("It ran on a thread."))
    yield
    set_threads(None)


def test_processes_change_no_digit(cli, request):
    line = "compare -t iris.arff labor.arff --runs 3 -x 3 J48 Bagging --metric rmse --format csv"
    expected = cli(f"--threads 1 {line}")
    request.getfixturevalue("on_processes")
    assert cli(f"--threads 2 {line}") == expected


@pytest.mark.usefixtures("on_processes")
def test_the_death_of_a_process_is_reported(cli, monkeypatch):
    monkeypatch.setattr(processes, "run_task", lambda _task: os._exit(1))
    result = cli("--threads 2 compare -t iris.arff J48")
    assert result.status == 1
    assert "A worker process has died" in result.err
