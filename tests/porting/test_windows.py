"""Batch files, and what else differs on Windows. Most of it can be tested anywhere."""

import signal
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tools.programs import BUNDLED
from wekalike.cli import expand_file_pattern
from wekalike.java.windows_zone import offset_and_name
from wekalike.porting.calls import find_calls
from wekalike.porting.quoting import quote_for_cmd

only_on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
COMMAND = [sys.executable, "-m", "wekalike"]


@only_on_windows
def test_a_batch_file_runs_every_call_and_keeps_its_status(tmp_path):
    (tmp_path / "my iris.arff").write_bytes((BUNDLED / "iris.arff").read_bytes())
    (tmp_path / "run.bat").write_text(
        "@echo off\n"
        'java -cp weka.jar weka.classifiers.trees.J48 -t "my iris.arff" > tree.txt\n'
        'java -Duser.timezone=Asia/Tokyo weka.classifiers.rules.OneR -t "my iris.arff"\n'
        "exit 7\n"
    )
    done = subprocess.run([*COMMAND, "exec", "run.bat"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (7, b"")
    assert "J48 pruned tree" in (tmp_path / "tree.txt").read_text()
    assert b"Iris-setosa" in done.stdout


@only_on_windows
def test_a_model_can_be_sent_to_nul(cli):
    assert cli("J48 -t iris.arff -d NUL").status == 0


@only_on_windows
def test_saving_over_an_open_file_names_the_cause(cli, tmp_path):
    with (tmp_path / "tree.model").open("w"):
        assert "open in another program" in cli("J48 -t iris.arff -d tree.model").err


@only_on_windows
def test_a_request_for_too_much_memory_is_refused(cli):
    result = cli("MLP -t iris.arff -H 2000000000")
    assert (result.status, "GB of memory" in result.err) == (1, True)


@only_on_windows
def test_without_tz_dates_follow_the_systems_zone(monkeypatch):
    monkeypatch.delenv("TZ")
    moment = datetime(2024, 7, 1, tzinfo=UTC)
    assert (
        offset_and_name(int(moment.timestamp()))[0]
        == moment.astimezone().utcoffset().total_seconds()
    )


def test_ctrl_c_ends_a_kernel_with_its_own_status(tmp_path):
    program = """
import signal, sys, threading, time
from wekalike.cli import main

def press_ctrl_c():
    while "wekalike.harness.classify" not in sys.modules:
        time.sleep(0.05)
    time.sleep(0.3)
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=press_ctrl_c, daemon=True).start()
main()
"""
    words = ["MLP", "-t", BUNDLED / "iris.arff", "-N", "30000000", "-d", "net.model"]
    command = [sys.executable, "-c", program, *words]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=60)
    assert done.returncode in (130, -signal.SIGINT)
    assert (done.stdout, done.stderr, list(tmp_path.iterdir())) == (b"", b"", [])


def test_messages_are_utf8_lines(tmp_path):
    done = subprocess.run([*COMMAND, "J48", "-t", "中.arff"], cwd=tmp_path, capture_output=True)
    assert "中.arff" in done.stderr.decode()
    assert b"\r" not in done.stderr


def test_port_keeps_the_backslashes_of_a_batch_file():
    text = 'set OUT=C:\\out\\\njava weka.Run ^\n -t C:\\new\\a.arff -T "D:\\b c.arff"'
    (call,) = find_calls(text, Path("run.bat"))
    assert call.words[1:] == ["-t", r"C:\new\a.arff", "-T", r"D:\b c.arff"]


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\data\a.arff", r"C:\data\a.arff"),
        ("", '""'),
        ("R&D.csv", '"R&D.csv"'),
        ("my data\\", '"my data\\\\"'),
        ('MLP -H "3, a"', r'"MLP -H \"3, a\""'),
        ("%PATH%", '^"^%PATH^%^"'),
    ],
)
def test_a_word_stays_text_for_cmd(word, quoted):
    assert quote_for_cmd(word) == quoted


def test_only_patterns_of_file_names_are_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.arff", "a.arff", ".hidden"):
        Path(name).touch()
    assert expand_file_pattern("*.arff") == ["a.arff", "b.arff"]
    assert [expand_file_pattern(word) for word in (".*", "*.csv")] == [[".*"], ["*.csv"]]


@pytest.mark.parametrize(
    ("zone", "year", "hours"),
    [("Europe/Berlin", 2040, 2), ("America/New_York", 1965, -4), ("GMT-5:30", 2145, 5.5)],
)
def test_summer_offsets_hold_before_1970_and_after_2037(monkeypatch, zone, year, hours):
    monkeypatch.setenv("TZ", zone)
    assert offset_and_name(int(datetime(year, 7, 1, tzinfo=UTC).timestamp()))[0] == hours * 3600
