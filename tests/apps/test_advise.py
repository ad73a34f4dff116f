import json
import shlex

import pytest

from wekalike import write_data
from wekalike.apps.advisor import advise, meta_attributes


def test_report_has_every_part(cli):
    result = cli("advise hayes.arff")
    parts = (
        "Recommended: ", "Race: 3-fold", "Seconds", "ZeroR (baseline)", "Verdict: ",
        "The meta-tree's hint", "optimistic", "Meta-attributes", "Meta-tree: ", "Published rule: ",
        "only hints", "wekalike weka.classifiers",
    )  # fmt: skip
    places = [" ".join(result.out.split()).index(part) for part in parts]
    assert places == sorted(places)


def test_json_agrees_with_python(cli, load):
    content = json.loads(cli("advise balance-scale.arff --json -B Logistic").out)
    advice = advise(load("balance-scale"), candidates=["Logistic"])
    assert content["meta_attributes"] == meta_attributes(load("balance-scale"))
    assert content["hints"]["published"]["ensemble"] == "AdaBoostM1"
    assert "Rows" in [condition["attribute"] for condition in content["hints"]["outside_range"]]
    assert (content["winner"], content["verdict"]) == ("Logistic #1", "clear")
    assert content["hint_confirmed"] is False
    assert (content["scheme"], content["verdict"]) == (str(advice.winner), advice.verdict)
    accuracies = [standing["accuracy"] for standing in content["race"]["standings"]]
    assert accuracies == [standing.accuracy for standing in advice.decision.race.standings]


def test_command_runs_as_printed(cli, load, tmp_path):
    name = "it's $HOME; é.arff"
    data = load("weather.nominal").select([4, 0, 1, 2, 3]).with_relation("météo")
    write_data(data, tmp_path / name)
    (tmp_path / name).write_bytes((tmp_path / name).read_text("utf-8").encode("latin-1"))
    result = cli(["advise", name, "-c", "play", "--encoding", "latin-1"])
    assert "Too few rows to race" in result.out
    program, *words = shlex.split(result.out.splitlines()[-1])
    assert (program, words[2:7]) == (
        "wekalike",
        ["weka.classifiers.trees.RandomForest", "-t", name, "-c", "1"],
    )
    assert "a = yes" in cli(words).out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cpu.arff", "needs a class of labels"),
        ("absent.arff", "absent.arff"),
        ("iris.arff --metatree iris.arff", "is not a meta-tree"),
        ("iris.arff --effort 1 --budget 1", "Drop one"),
    ],
)
def test_bad_input(line, message, cli):
    result = cli(f"advise {line}")
    assert result.status != 0
    assert message in result.err
