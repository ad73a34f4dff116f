import os
import shutil
import signal
import subprocess
import sys

import pytest

from tools.programs import BUNDLED
from wekalike.porting.java_line import parse_java_line

JVM_FLAGS = "-Xmx1g -cp weka.jar --add-opens java.base/java.lang=ALL-UNNAMED -XX:+UseG1GC -Da=b"
ZERO_R = f"weka.classifiers.rules.ZeroR -t '{BUNDLED / 'iris.arff'}' -i"


@pytest.fixture
def run(tmp_path):
    """`wekalike exec` in an empty folder, with nothing on the PATH but `tools` and a shell."""
    if sys.platform == "win32":
        pytest.skip("needs sh")
    for name in ("tools", "work", "temporary"):
        (tmp_path / name).mkdir()
    (tmp_path / "tools" / "sh").symlink_to(shutil.which("sh"))
    environment = {**os.environ, "PATH": str(tmp_path / "tools")}
    environment |= {"TMPDIR": str(tmp_path / "temporary"), "JAVA_HOME": ""}

    def start(*words):
        command = [sys.executable, "-P", "-m", "wekalike", "exec", *words]
        return subprocess.run(
            command, cwd=tmp_path / "work", env=environment, capture_output=True, text=True
        )

    return start


def test_a_script_runs_with_no_java_and_leaves_nothing(run, tmp_path):
    (tmp_path / "work" / "numpy.py").write_text("raise SystemExit('the wrong numpy')")
    (tmp_path / "work" / "job.sh").write_text(
        f'java -version && java {JVM_FLAGS} {ZERO_R}\nexit "$1"'
    )
    result = run("job.sh", "7")
    assert result.returncode == 7
    assert "ZeroR predicts class value: Iris-setosa" in result.stdout
    assert list((tmp_path / "temporary").iterdir()) == []


def test_other_calls_go_to_the_real_java_word_for_word(run, tmp_path):
    java = tmp_path / "tools" / "java"
    java.write_text('#!/bin/sh\nprintf "[%s]" "$@"; exit 3\n')
    java.chmod(0o755)
    result = run("java", "-cp", "a b", "Main", "--threads", "", "$(x)")
    assert (result.returncode, result.stdout) == (3, "[-cp][a b][Main][--threads][][$(x)]")


def test_without_java_other_calls_fail_clearly(run):
    result = run("java", "-jar", "weka.jar")
    assert result.returncode == 1
    assert "no Java" in result.stderr


def test_signals_are_the_scripts_own(run):
    assert run("sh", "-c", "kill -PIPE $$").returncode == -signal.SIGPIPE


def test_a_missing_command_has_the_shells_status(run):
    result = run("absent.sh")
    assert (result.returncode, "absent.sh" in result.stderr) == (127, True)


def test_jvm_flags_are_skipped():
    line = parse_java_line([*JVM_FLAGS.split(), "weka.Run", "-cp", "x"])
    assert (line.program, line.properties) == (["weka.Run", "-cp", "x"], {"a": "b"})
    assert not parse_java_line(["-cp", "weka.jar", "Main", "weka.Run"]).calls_weka
