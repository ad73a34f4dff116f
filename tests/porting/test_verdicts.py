"""What `port` says of a script is what happens under `exec`."""

import os
import subprocess
import sys

import pytest

CALL = "weka.classifiers.rules.OneR -t iris.arff -x 2"
NESTED = """
k="weka.classifiers.functions.supportVector.RBFKernel -G 0.5"
svm="weka.classifiers.functions.SMO -C 2 -K \\"$k\\""
"""
VOTE = "java weka.classifiers.meta.Vote -t iris.arff -x 2"
SCRIPTS = {
    "nested quotes": f'{NESTED}{VOTE} -B "$svm"',
    "quotes that the shell does not read again": f"{NESTED}java $svm -t iris.arff -x 2",
    "quotes that eval reads again": f"{NESTED}eval java $svm -t iris.arff -x 2",
    "Debian's launcher": f'weka -m 1g -c "{CALL}"',
    "Debian's launcher with words behind": "weka -c weka.classifiers.rules.OneR -- -t iris.arff",
    "a jar": f"java -jar weka.jar {CALL}",
    "a new PATH": f"export PATH=/nowhere\njava -cp weka.jar {CALL}",
    "a longer PATH": f"export PATH=$PATH:/nowhere CLASSPATH=weka.jar\njava {CALL}",
    "a full path": f"/nowhere/bin/java {CALL}",
    "an unknown flag": f"java {CALL} -nonsense",
}


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
@pytest.mark.posix
def test_exec_bears_the_verdict_out(cli, tmp_path, script):
    cli("Instances iris.arff")
    (tmp_path / "job.sh").write_text(script + "\n")
    done = subprocess.run(
        [sys.executable, "-m", "wekalike", "exec", "/bin/sh", "job.sh"],
        cwd=tmp_path,
        env=os.environ | {"PATH": str(tmp_path)},  # No real Java is on it.
        capture_output=True,
        text=True,
    )
    works = done.returncode == 0 and "Correctly Classified" in done.stdout
    verdict = cli("port job.sh")
    assert verdict.out.endswith("1 will work.\n" if works else "1 will not work.\n"), done.stderr
    assert verdict.status == (not works)


@pytest.mark.parametrize(
    "script", [f"$JAVA {CALL}", f"PATH=/opt/jdk/bin:$PATH\njava {CALL}", f"ssh host java {CALL}"]
)
def test_what_the_text_does_not_settle_gets_no_verdict(cli, tmp_path, script):
    (tmp_path / "job.sh").write_text(script + "\n")
    assert cli("port job.sh").out.endswith("1 cannot tell.\n")
