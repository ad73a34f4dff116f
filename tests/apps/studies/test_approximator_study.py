import json

import pytest

from wekalike.apps.studies.approximator.published import SET_NAMES, UNBUNDLED, published_figures
from wekalike.apps.studies.approximator.study import (
    find_sets,
    mean_figures,
    retained_gain,
    run_study,
)
from wekalike.formats import write_data
from wekalike.parallel import set_threads


def test_published_figures_give_the_published_means():
    mean = mean_figures(map(published_figures, SET_NAMES))
    accuracy = {"std": 77.1, "scalar": 78.1, "vector": 78.8, "bag": 78.9}
    agreement = {"std": 88.5, "scalar": 91.6, "vector": 93.7}
    assert mean["accuracy"] == pytest.approx(accuracy, abs=0.06)
    assert mean["agreement"] == pytest.approx(agreement, abs=0.06)
    assert round(mean["storage"]["vector"]) == 19
    assert round(retained_gain(mean["accuracy"])["vector"]) == 94


def test_every_set_is_bundled_or_has_a_source():
    assert {name: len(data) for name, data in find_sets().items()} == {
        "bupa": 345, "german": 1000, "glass": 214, "hayes": 132, "heart-s": 270, "iris": 150,
        "led7": 500, "led17": 300, "pima": 768, "voting": 435, "wave21": 300, "zoo": 101,
    }  # fmt: skip
    assert set(SET_NAMES) - set(find_sets()) == set(UNBUNDLED)


def test_oldpeak_has_its_decimal_point(load):
    heart = load("heart-s")
    oldpeak = heart.values[:, heart.header.index_of("oldpeak")]
    assert (oldpeak[0], oldpeak.max()) == (2.4, 6.2)


def test_command_prints_both_tables_and_writes_json(cli, tmp_path, load):
    for name in ("iris", "hayes"):
        write_data(load(name), tmp_path / f"{name}.arff")
    result = cli("study approximator --data . --repeats 1 --folds 2 --json study.json")
    content = json.loads((tmp_path / "study.json").read_text())
    mean, sets = content["mean"], content["sets"]
    assert set(mean["accuracy"]) == {"std", "scalar", "vector", "bag", "default"}
    assert set(mean["agreement"]) == {"std", "scalar", "vector", "default"}
    assert set(mean["storage"]) == {"std", "scalar", "vector", "default"}
    assert min(mean["agreement"]["vector"], mean["agreement"]["default"]) > 88
    units = sets["iris"]["hidden_units"]
    assert sets["iris"]["storage"]["vector"] == pytest.approx(
        10 * units["vector"] / units["member"]
    )
    assert mean["storage"]["vector"] == pytest.approx(
        sum(each["storage"]["vector"] for each in sets.values()) / 2
    )
    assert f"{sets['iris']['accuracy']['std']:.1f} (92.9)" in result.out
    for text in ("Table 1", "Table 2", "Retained gain", "Absent: bupa, flag,", "Horse Colic"):
        assert text in result.out
    for text in ("pima     wekalike's arff_data/diabetes.arff", "https://archive.ics.uci.edu"):
        assert text in result.out

    set_threads(1)
    assert run_study({"iris": load("iris")}, repeats=1, folds=2).sets["iris"] == sets["iris"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--data .", "holds none of"),
        ("--data absent", "absent"),
        ("--json absent/study.json", "no folder absent"),
        ("--data . --json iris.arff", "is an input of this run"),
    ],
)
def test_refusals_come_before_any_work(words, message, cli):
    result = cli(f"study approximator {words}")
    assert result.status != 0
    assert not result.out
    assert message in result.err
