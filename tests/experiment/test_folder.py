import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wekalike
from wekalike.experiment import grid
from wekalike.experiment.comparison.folder import ResultsFolder

SMALL = "compare --runs 3 -x 3 --no-report"
LINE = f"{SMALL} -t iris.arff -t labor.arff J48 OneR"
FIRST_FORMAT = Path(__file__).parent / "data/format-1"


@pytest.fixture
def runs_done(monkeypatch):
    """The scheme and data set of each run that is computed."""
    done = []

    def spy(task):
        done.extend((type(task.cell.scheme).__name__, task.cell.data_name) for _ in task.runs)
        return run_task(task)

    run_task = grid.run_task
    monkeypatch.setattr(grid, "run_task", spy)
    return done


def test_pandas_and_the_tester_read_the_results(cli, tmp_path):
    cli(f"{LINE} --out out")
    entry = wekalike.load_comparison(tmp_path / "out")["labor", "OneR"]
    joined = pd.read_csv(tmp_path / "out/results.csv")
    assert joined["Percent_correct"].tolist()[-9:] == pytest.approx(entry.values.tolist())
    assert len(pd.concat(map(pd.read_csv, (tmp_path / "out/runs").iterdir()))) == len(joined)
    written = wekalike.read_data(tmp_path / "out/results.arff")
    np.testing.assert_array_equal(written.column(12)[-9:], entry.values)
    tester = cli("PairedCorrectedTTester -t out/results.arff -D 1 -R 2 -F 3 -G 4,5 -c 13 -b 1")
    assert f"{entry.mean:.2f}" in tester.out


def test_a_finished_comparison_runs_nothing_again(cli, tmp_path, runs_done):
    first = cli(f"{LINE} --out out")
    files = {
        name: (tmp_path / "out" / name).read_bytes() for name in ("results.csv", "results.arff")
    }
    runs_done.clear()
    assert cli(f"{LINE} --out out") == cli("compare --out out --no-report") == first
    assert runs_done == []
    assert files == {name: (tmp_path / "out" / name).read_bytes() for name in files}


def test_it_resumes_after_a_kill(cli, tmp_path, plugins, runs_done):
    line = f"--plugins plugins --threads 1 {SMALL} -t iris.arff ZeroR Mishap"
    expected = cli(line)
    command = [sys.executable, "-m", "wekalike", *line.split(), "--out", "out"]
    killed = subprocess.run(command, cwd=tmp_path, env=os.environ | {"DIE_AT_FIT": "5"})
    assert killed.returncode == (signal.SIGTERM if sys.platform == "win32" else -signal.SIGKILL)
    assert len(pd.read_csv(tmp_path / "out/results.csv")) >= 3
    unfinished = cli("compare --out out --no-report").out
    assert "Mishap on iris: 2 of 3 runs not run yet" in unfinished
    assert "failed" not in unfinished
    draft = tmp_path / "out/runs/.0123-run2.csv.89abcdef.part"
    draft.write_text("Key_Data")
    runs_done.clear()
    assert cli(f"{line} --out out") == expected
    assert runs_done == [("Mishap", "iris"), ("ZeroR", "iris"), ("Mishap", "iris")]
    assert not draft.exists()


@pytest.mark.parametrize("files_that_fit", [0, 2, 8])
def test_it_resumes_after_a_full_disk(cli, tmp_path, monkeypatch, files_that_fit):
    room = iter(range(files_that_fit))

    def fsync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        stopped = cli(f"{LINE} --out out")
    assert stopped.status == 1
    assert "No space left on device. Finished runs are kept" in stopped.err
    assert not list((tmp_path / "out").rglob("*.part"))
    assert cli(f"{LINE} --out out") == cli(LINE)


def test_changed_data_is_run_again_and_old_results_are_set_aside(cli, tmp_path, runs_done):
    before = cli(f"{LINE} --out out")
    original = (tmp_path / "iris.arff").read_text()
    (tmp_path / "iris.arff").write_text(original + "\n5,3,1.4,0.2,Iris-virginica\n")
    runs_done.clear()
    after = cli(f"{LINE} --out out")
    assert {name for _, name in runs_done} == {"iris"}
    assert "6 runs had other data, options or code" in after.err
    assert after.out == cli(LINE).out != before.out
    assert len(list((tmp_path / "out/runs").iterdir())) == 12
    (tmp_path / "iris.arff").write_text(f"% A comment changes nothing.\n{original}")
    runs_done.clear()
    assert cli(f"{LINE} --out out").out == before.out
    assert runs_done == []


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ("J48", '"J48 -M 9"', 6),
        ("J48", '"trees.J48 -C 0.25"', 0),
        ("J48", "J48 ZeroR", 6),
        ("--runs 3", "--runs 4", 4),
        ("-x 3", "-x 2", 12),
        ("-x 3", "--split 60", 12),
    ],
)
def test_only_what_has_changed_is_run(cli, runs_done, old, new, count):
    cli(f"{LINE} --out out")
    runs_done.clear()
    resumed = cli(f"{LINE.replace(old, new)} --out out")
    assert len(runs_done) == count
    assert resumed.out == cli(LINE.replace(old, new)).out


def test_another_class_is_other_data(cli):
    line = f"{SMALL} -t vote.arff OneR"
    cli(f"{line} --out out")
    assert cli(f"{line} -c 1 --out out").out == cli(f"{line} -c 1").out != cli(line).out


def test_a_changed_plugin_or_option_file_is_run_again(cli, tmp_path, plugins, runs_done):
    costs = 'Vote -B "CostSensitiveClassifier -C costs.txt"'
    line = f"--plugins plugins {SMALL} --out out -t labor.arff Mishap '{costs}' ZeroR"
    (tmp_path / "costs.txt").write_text("2 2\n0 1\n1 0\n")
    assert cli(line).status == 0
    (tmp_path / "costs.txt").write_text("2 2\n0 9\n1 0\n")
    with (plugins / "mishap.py").open("a") as source:
        source.write("# changed\n")
    runs_done.clear()
    assert cli(line).status == 0
    assert {scheme for scheme, _ in runs_done} == {"Mishap", "Vote"}


@pytest.mark.parametrize("kept", [0, 900, -1, -20])
def test_a_damaged_run_is_run_again(cli, tmp_path, kept):
    expected = cli(f"{LINE} --out out")
    damaged = min((tmp_path / "out/runs").iterdir())
    damaged.write_bytes(damaged.read_bytes()[:kept])
    resumed = cli(f"{LINE} --out out")
    assert resumed.out == expected.out
    assert "is damaged" in resumed.err


@pytest.mark.parametrize(
    "alter",
    [
        lambda _, other: other,
        lambda own, _: own.replace(",100.0,", ",101.0,", 1),
        lambda own, _: own.replace(
            "Kappa_statistic,Mean_absolute_error", "Mean_absolute_error,Kappa_statistic"
        ),
        lambda own, _: "".join(own.splitlines(keepends=True)[at] for at in (0, 1, 1, 3)),
        lambda own, _: "".join(line.rpartition(",")[0] + "\n" for line in own.splitlines()),
    ],
)
def test_a_swapped_or_edited_run_is_run_again(cli, tmp_path, runs_done, alter):
    line = f"{SMALL} -t iris.arff OneR ZeroR --out out"
    expected = cli(line)
    own, *_, other = sorted((tmp_path / "out/runs").iterdir())
    own.write_text(alter(own.read_text(), other.read_text()))
    assert "not run yet" in cli("compare --out out --no-report").out
    runs_done.clear()
    assert (cli(line).out, len(runs_done)) == (expected.out, 1)


def test_a_folder_remembers_why_a_cell_failed(cli):
    first = cli(f"{SMALL} -t cpu.arff J48 ZeroR --out out")
    assert "J48 failed on cpu" in first.out
    assert cli("compare --out out --no-report")[:2] == first[:2]


def test_other_peoples_files_are_safe(cli, tmp_path):
    (tmp_path / "results.csv").write_text("precious")
    assert "results.csv is not from a comparison" in cli(f"{LINE} --out .").err
    assert "is a file" in cli(f"{LINE} --out results.csv").err
    assert (tmp_path / "results.csv").read_text() == "precious"
    cli(f"{LINE} --out out")
    assert "is an input" in cli(f"{SMALL} -t out/results.arff ZeroR --out out").err


def test_two_comparisons_cannot_share_a_folder_at_once(cli, tmp_path):
    cli(f"{LINE} --out out")
    folder = ResultsFolder(tmp_path / "out")
    with folder.claimed_for(folder.read_plan()):
        assert "Another comparison is at work" in cli(f"{LINE} --out out").err


def test_the_first_format_opens_and_is_run_again(cli, tmp_path, runs_done):
    """The folder was made by the command below, and must never be made again."""
    stored = wekalike.load_comparison(FIRST_FORMAT)
    assert stored.failures == {}
    assert stored["weather.nominal", "J48"].values.tolist() == pytest.approx([57.142857, 42.857143])
    shutil.copytree(FIRST_FORMAT, tmp_path / "out")
    resumed = cli("compare -t weather.nominal.arff --runs 1 -x 2 --out out --no-report J48 ZeroR")
    assert (resumed.out, len(runs_done)) == (str(stored), 2)
    assert len(list((tmp_path / "out/superseded").iterdir())) == 2


@pytest.mark.filterwarnings("ignore:.*damaged or altered")
@pytest.mark.parametrize(("old", "new"), [(",57.142857142857146,", ",99.0,"), (",1,2,", ",2,2,")])
def test_an_altered_run_of_the_first_format_is_not_shown(tmp_path, old, new):
    shutil.copytree(FIRST_FORMAT, tmp_path / "out")
    run = min((tmp_path / "out/runs").iterdir())
    run.write_text(run.read_text().replace(old, new))
    assert set(wekalike.load_comparison(tmp_path / "out").failures) == {
        ("weather.nominal", "ZeroR")
    }


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "from a newer wekalike"),
        ('"run_count": 1', '"run_count": "1"', "is damaged"),
        ('"cells": [\n    "', '"cells": [\n    "../', "is damaged"),
        ("{", "", "is damaged"),
    ],
)
def test_a_manifest_that_cannot_be_read(tmp_path, old, new, message):
    text = (FIRST_FORMAT / "comparison.json").read_text()
    (tmp_path / "comparison.json").write_text(text.replace(old, new))
    with pytest.raises(wekalike.DataError, match=message):
        wekalike.load_comparison(tmp_path)
