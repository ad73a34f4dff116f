"""What needs a real process: signals, pipes, terminals, limits and imports."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tools.programs import BUNDLED

if sys.platform != "win32":
    import pty
    import resource

COMMAND = [sys.executable, "-m", "wekalike"]
IRIS = ["-t", str(BUNDLED / "iris.arff")]
ENDLESS = ["-W", "MLP", "--", "-N", "3000000"]


def run(*words, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
    return subprocess.run([*COMMAND, *words], text=True, timeout=60, **settings)


def limited(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("command", ["Approximator", "distill"])
@pytest.mark.posix
def test_a_terminal_gets_a_bar_and_a_signal_ends_the_run_cleanly(tmp_path, command, number):
    terminal, stderr = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, command, *IRIS, "-d", tmp_path / "net.model", *ENDLESS],
        stdout=subprocess.PIPE,
        stderr=stderr,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(stderr)
    shown = b""
    while b"Training" not in shown:
        shown += os.read(terminal, 1000)
    process.send_signal(number)
    assert process.communicate(timeout=20)[0] == b""
    assert process.returncode in (-number, 128 + number)
    assert b"Traceback" not in shown + os.read(terminal, 10000)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("words", [["ZeroR", *IRIS], ["list"]])
def test_a_closed_pipe_is_no_error_message(words):
    reading, writing = os.pipe()
    os.close(reading)
    result = run(*words, stdout=writing)
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.posix
def test_a_full_disk_under_stdout_is_one_line():
    with Path("/dev/full").open("w") as full:
        result = run("ZeroR", *IRIS, stdout=full)
    assert (result.returncode, result.stderr) == (1, "wekalike: No space left on device.\n")


@pytest.mark.posix
def test_a_model_that_does_not_fit_on_disk_leaves_the_old_one(tmp_path):
    model = tmp_path / "mon modèle.model"
    model.write_text("old")
    result = run("RandomForest", *IRIS, "-d", model, preexec_fn=limited(resource.RLIMIT_FSIZE, 500))
    assert (result.returncode, result.stdout) == (1, "")
    assert "mon modèle.model" in result.stderr
    assert (model.read_text(), list(tmp_path.iterdir())) == ("old", [model])


@pytest.mark.parametrize("words", [["MLP", "-H", "100000000"], ["Bagging", "-I", "2000000000"]])
@pytest.mark.posix
def test_a_request_for_too_much_memory_is_refused_at_once(words):
    result = run(*words, *IRIS, preexec_fn=limited(resource.RLIMIT_AS, 4 * 2**30))
    assert result.returncode == 1
    assert "GB of memory" in result.stderr


def test_a_plain_run_imports_nothing_heavy():
    result = run("J48", *IRIS, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "numpy" in imported
    assert imported.isdisjoint({"typer", "rich", "scipy", "pandas", "sklearn", "wekalike.store"})


@pytest.mark.parametrize(("closed", "words"), [(0, ["Normalize"]), (1, ["ZeroR", *IRIS])])
@pytest.mark.posix
def test_a_closed_stream_gets_one_line(closed, words):
    done = run(*words, preexec_fn=lambda: os.close(closed))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "is closed" in done.stderr


@pytest.mark.posix
def test_a_closed_stderr_sends_no_message_to_stdout():
    done = run("Nothing", preexec_fn=lambda: os.close(2))
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names.")
@pytest.mark.posix
def test_a_file_name_that_is_not_unicode_gives_valid_output(tmp_path):
    (path := tmp_path / os.fsdecode(b"caf\xe9.csv")).write_text("a,b\n1,x\n2,y\n")
    assert run("CSVLoader", path).stdout.startswith("@relation caf\\udce9\n")
