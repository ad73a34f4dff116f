import contextlib
import re
import shlex

import pytest

import wekalike

J48 = "weka.classifiers.trees.J48"


@pytest.fixture
def port(cli, tmp_path):
    def report(text, name="job.sh"):
        (tmp_path / name).write_text(text, newline="")
        result = cli(["port", name])
        assert result.status == ("will not work" in result.out), result.err
        return result.out

    return report


def lines_of(report, label):
    return re.findall(rf"^  {label}: +(.*)", report, re.MULTILINE)


@pytest.mark.parametrize(
    ("name", "script"),
    [
        (
            "job.sh",
            f'W="java -cp $CP"\n# java {J48}\nx=$($W {J48} \\\n -t $data -M 5 2>&1 | tail -1)',
        ),
        ("job.sh", f'echo "$(CLASSPATH=w.jar java {J48} -t "$data" -M 5 > out.txt)"'),
        ("job.sh", "for t in J48; do java weka.classifiers.trees.$t -t $data -M 5; done"),
        ("Makefile", f"TREE := {J48}\nall:\n\tjava -cp weka.jar $(TREE) -t $(data) -M 5\n"),
        ("job.bat", f"rem {J48}\r\njava -cp weka.jar {J48} ^\r\n -t %data% -M 5\r\n"),
        ("job.pl", f'system("java -cp $jar {J48} -t " . $data . " -M 5");'),
        ("job.pl", f"my $out = `java {J48} -t $data -M 5`;"),
        ("job.pl", f'system("java", "{J48}", "-t", $data, "-M", "5");'),
        ("job.py", f'JAVA = ["java", "-Xmx1g"]\nrun(JAVA + ["{J48}", "-t", data,\n "-M", "5"])'),
        ("job.py", f'line = "java {J48} -t %s -M %d" % (data, 5)\nprint(line)\nos.system(line)'),
        ("job.py", f'for tree in ["{J48} -M 5"]:\n  os.system(f"java {{tree}} -t {{data}}")'),
        ("old.py", f'print "two"\nos.system("java {J48} -t " + "$data" + " -M 5")'),
    ],
)
def test_calls_are_found_as_people_write_them(port, name, script):
    [command] = lines_of(port(script, name), "command")
    data = "%data%" if name.endswith(".bat") else "${data}"
    assert sorted(shlex.split(command)) == sorted(["wekalike", "J48", "-t", data, "-M", "5"])


def test_each_call_gets_its_verdict_and_nothing_runs(port, tmp_path):
    report = port(
        "touch ran\n"
        "java weka.core.neighboursearch.CoverTree -t a.arff\n"
        f"java {J48} -t a.arff -z Tree\n"
        "java -cp weka.jar $1 -t a.arff\n"
        f"/usr/bin/java {J48} -l old.model -T a.arff\n"
        f"java {J48} -t a.arff -M $size -U\n"
    )
    outlooks = re.findall(r"line (\d): .*: (.*)", report)
    assert [outlook for _, outlook in outlooks] == [
        *["will not work"] * 2,
        "cannot tell",
        "will not work",
        "will work",
    ]
    assert "does not have" in lines_of(report, "missing")[0]
    assert all(text in report for text in ("can open", "/usr/bin/java", "-M ${size}"))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("mode", ["-x 3 -s 4", "-split-percentage 60", "-T iris.arff", "-no-cv"])
def test_the_command_and_the_python_give_the_calls_figures(port, cli, tmp_path, mode):
    call = f"weka.classifiers.meta.Bagging -t iris.arff -c 5 {mode} -I 3 -W {J48} -- -U"
    report = port(f"java {call}")
    [command], [python] = lines_of(report, "command"), lines_of(report, "python")
    printed = cli(command.removeprefix("wekalike ")).out
    with contextlib.chdir(tmp_path):
        confusion = str(eval(python, {"wekalike": wekalike})).partition("=== Detailed")[2]
    assert confusion
    assert printed.endswith(confusion + "\n")
    assert cli(call).out.endswith(confusion + "\n")


def test_odd_file_names_stay_text_in_the_command(port):
    [command] = lines_of(port(f"java {J48} -t 'a $(b); c.arff'"), "command")
    assert command == "wekalike J48 -t 'a $(b); c.arff'"


def test_a_batch_files_arguments_are_variables_of_their_own(port):
    report = port("java weka.filters.unsupervised.attribute.Remove -R 1 -i %1 -o %~2", "job.bat")
    assert "will work" in report
    assert re.findall(r"\{(\w+)\}", lines_of(report, "python")[0]) == ["arg1", "arg2"]


def test_a_user_of_the_python_wrapper_is_named_as_one(port):
    report = port('import weka.core.jvm as jvm\nprint "ready"', "job.py")
    assert "uses python-weka-wrapper" in report
