"""One kind of mistake gets one wording and status, from a scheme and from a subcommand."""

import pytest

from tools.programs import run_wekalike
from wekalike.cli.subcommands import SUBCOMMANDS

_COMMANDS = [name for name in SUBCOMMANDS if name not in ("plugin", "study")]


@pytest.mark.parametrize(
    "name", [*_COMMANDS, "plugin new", "study metatree", "J48", "Normalize", "CSVSaver"]
)
def test_an_unknown_option_points_to_the_help(cli, name):
    message = f"wekalike: {name} has no option --zzz. `wekalike {name} -h` lists its options.\n"
    assert cli(f"{name} --zzz") == (2, "", message)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("J48 -x", "-x needs a value."),
        ("compare -x", "-x needs a value."),
        ("J48 -x two", "-x: 'two' is not a whole number."),
        ("compare -x two", "-x: 'two' is not a whole number."),
        ("J48 --threads two", "--threads: 'two' is not a whole number."),
        ("J48 -t a.arff -x 1", "-x: it must be at least 2, not 1."),
        ("compare -t a.arff J48 -x 1", "-x: it must be at least 2, not 1."),
        ("list --threads 0", "--threads: it must be at least 1, not 0."),
        ("predict a b --threshold=high", "--threshold: 'high' is not a number."),
        ("explain a b --json=1", "--json takes no value."),
        ("predict a b -keep id", "predict has no option -keep. Did you mean --keep?"),
        ("compare J48 --run 1", "compare has no option --run. Did you mean --runs?"),
        ("distill --metrik f1", "distill has no option --metrik. Did you mean --metric?"),
        ("predict", "predict needs MODEL: a model saved with -d."),
        ("PairedTTester", "PairedTTester needs -t (file): the results."),
        ("export a", "export needs OUTPUT: the file to write, such as network.onnx."),
        ("list a", "list does not expect the word 'a'. `wekalike list -h` lists its options."),
        ("plugin chek", "plugin has no command 'chek'. Did you mean check?"),
        ("Predict", "There is no command or scheme named 'Predict'. Did you mean predict?"),
        ("describe -t a.csv", "describe has no option -t. Its data file follows no flag."),
        ("Normalize -t a.csv", "Normalize has no option -t. Its data file follows -i."),
        ("CSVSaver a.csv", "CSVSaver does not expect the word 'a.csv'. Its data file follows -i."),
        ("Bagging a.csv", "Bagging does not expect the word 'a.csv'. Its data file follows -t."),
    ],
)
def test_a_misuse_is_one_line_with_status_2(cli, line, message):
    assert cli(line) == (2, "", f"wekalike: {message}\n")


@pytest.mark.parametrize(
    "line", ["J48 -t a.txt", "J48 -t iris.arff -m a.txt", "predict a.txt b", "port a.txt"]
)
def test_a_missing_file_is_named(cli, line):
    assert cli(line) == (1, "", "wekalike: There is no file a.txt.\n")


def test_a_missing_folder_is_named(cli):
    message = "wekalike: Cannot open out/tree.model: there is no folder out.\n"
    assert cli("J48 -t iris.arff -d out/tree.model") == (1, "", message)


@pytest.mark.parametrize("line", ["J48 -t iris.arff", "Normalize -i iris", "describe iris.arff"])
def test_a_missing_bundled_set_is_offered(tmp_path, line):
    assert "`wekalike datasets iris` copies" in run_wekalike(line.split(), tmp_path).err


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("labor", " Did you mean labor.arff?"),
        ("labour.arff", " Did you mean labor.arff?"),
        ("no.arff", ""),
    ],
)
def test_only_a_similar_name_is_offered(cli, name, hint):
    cli("datasets labor")
    assert cli(f"J48 -t {name}").err == f"wekalike: There is no file {name}.{hint}\n"
