import json
import re
import shlex

import pandas as pd
import pytest

from wekalike import write_data
from wekalike.apps.advisor import advise, meta_attributes


def test_report_has_every_part(cli):
    result = cli("advise hayes.arff")
    parts = (
        "Recommended: ", "Race: 3-fold", "Seconds", "ZeroR (baseline)", "Verdict: ",
        "The meta-tree's hint", "optimistic", "Auto would gain: ",
        "Meta-attributes", "Meta-tree: ", "Published rule: ",
        "only hints", "wekalike weka.classifiers",
    )  # fmt: skip
    places = [" ".join(result.out.split()).index(part) for part in parts]
    assert places == sorted(places)


def test_json_agrees_with_python(cli, load):
    content = json.loads(cli("advise balance-scale.arff --json -B Logistic --no-auto").out)
    advice = advise(load("balance-scale"), candidates=["Logistic"])
    assert content["meta_attributes"] == meta_attributes(load("balance-scale"))
    assert content["hints"]["published"]["ensemble"] == "AdaBoostM1"
    assert "Rows" in [condition["attribute"] for condition in content["hints"]["outside_range"]]
    assert (content["winner"], content["verdict"]) == ("Logistic #1", "clear")
    assert content["hint_confirmed"] is False
    assert (content["scheme"], content["verdict"]) == (str(advice.winner), advice.verdict)
    accuracies = [standing["accuracy"] for standing in content["race"]["standings"]]
    assert accuracies == [standing.accuracy for standing in advice.decision.race.standings]


def test_the_advice_says_what_auto_would_gain_and_how_to_run_it(cli, load, tmp_path):
    write_data(load("balance-scale").take(slice(None, None, 3)), tmp_path / "scale.arff")
    text = cli("advise scale.arff --metric accuracy").out
    gain, error = map(float, re.search(r"Auto would gain: (\S+) \+/- (\S+) points", text).groups())
    assert gain > 2 * error > 0
    assert "  wekalike weka.classifiers.meta.Auto -t scale.arff " in text
    assert "Auto" not in cli("advise scale.arff --no-auto").out


def test_autos_gain_is_positive_where_it_lowers_a_loss(load):
    advice = advise(load("balance-scale").take(slice(None, None, 5)), metric="brier")
    gain = advice.as_dict()["auto"]
    assert gain["gain"] == gain["rival_score"] - gain["score"] > 0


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


def recommended(cli, line):
    content = json.loads(cli(f"advise {line} --json --no-auto").out)
    _, scheme, *words = shlex.split(content["command"])
    result = cli([scheme, "-x", "2", *words])
    assert result.status == 0, result.err
    return content, result.out


def test_a_raw_export_with_a_rare_label_gets_a_model_that_finds_it(cli, export):
    content, report = recommended(cli, f"{export} -B Logistic --ignore joined")
    assert (content["metric"], content["positive"]) == ("auc", "1")
    assert content["race"]["baseline"]["score"] == 0.5
    assert content["race"]["standings"][0]["recall"] < 0.5
    assert content["roles"].startswith("--id 'Customer ID' --ignore joined")
    assert content["roles"] in report
    missed, found = map(int, re.findall(r"(\d+) +(\d+) \| +b = 1", report)[-1])
    assert found > missed


def test_a_metric_of_labels_also_races_a_tuned_threshold(cli, export):
    assert "TuneThreshold #1 is" in cli(f"advise {export} --metric f1 --no-auto").out


def test_nothing_is_recommended_that_only_equals_the_baseline(cli, export):
    text = cli(f"advise {export} --metric accuracy --no-auto").out
    assert text.startswith("Recommended: none")
    assert "--metric auc" in text
    assert "wekalike weka." not in text
    content = json.loads(cli(f"advise {export} --ignore fee --json --no-auto").out)
    assert (content["winner"], content["scheme"], content["command"]) == (None, None, None)


def test_a_class_of_whole_numbers_stays_nominal_in_the_command(cli, tmp_path):
    rows = "".join(f"{row},{row // 10}\n" for row in range(30))
    (tmp_path / "grades.csv").write_text(f"points,grade\n{rows}")
    assert "Confusion Matrix" in recommended(cli, "grades.csv")[1]


def test_a_frames_roles_are_inferred(tmp_path, export):
    advice = advise(pd.read_csv(tmp_path / export), target="left", metric="pr-auc")
    assert advice.roles.startswith("--id 'Customer ID'")
    assert advice.beats_baseline
    assert advice.data.header.class_attribute.labels == ("0", "1")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cpu.arff", "needs a class of labels"),
        ("iris.arff --metric acuracy", "accuracy?"),
        ("iris.arff --positive rose", "not a label"),
        ("absent.arff", "absent.arff"),
        ("iris.arff --metatree iris.arff", "is not a meta-tree"),
        ("iris.arff --effort 1 --budget 1", "Drop one"),
    ],
)
def test_bad_input(line, message, cli):
    result = cli(f"advise {line}")
    assert result.status != 0
    assert message in result.err
