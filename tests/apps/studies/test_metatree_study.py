import json
import os

import numpy as np
import pytest

from wekalike import Classifier, WekalikeError, WekalikeWarning, read_data, write_data
from wekalike.apps.studies.metatree import files as study_files
from wekalike.apps.studies.metatree.metatrees import DESIGNS, grow_and_test
from wekalike.apps.studies.metatree.runs import SIZES, Run, draw_samples, run_samples
from wekalike.apps.studies.metatree.sets import find_sets
from wekalike_plugins.classifiers.meta._selector.attributes import ATTRIBUTE_NAMES
from wekalike_plugins.classifiers.meta._selector.ensembles import ENSEMBLES, ensembles
from wekalike_plugins.classifiers.meta._selector.metatree import MetaTree, follow

FOUR_WAY = DESIGNS[0]


def invented_run(data_set, sample, value, winners):
    accuracy = {name: 80.0 + (name in winners) for name in ENSEMBLES}
    return Run(data_set, sample, 96, dict.fromkeys(ATTRIBUTE_NAMES, value), accuracy)


def test_bundled_sets():
    sets = find_sets()
    assert {name: len(data) for name, data in (sets.training | sets.test).items()} == {
        "balance-scale": 625, "cmc": 1473, "heart-statlog": 270, "liver": 345, "segment": 1500,
        "tic-tac-toe": 958, "vehicle": 846, "vowel": 990,
        "diabetes": 768, "glass": 214, "sonar": 208, "wine": 178,
    }  # fmt: skip
    assert sets.absent == ("dermatology", "ecoli", "hepatitis")
    assert np.bincount(sets.training["tic-tac-toe"].y).tolist() == [332, 626]
    assert np.bincount(sets.training["balance-scale"].y).tolist() == [288, 49, 288]


def test_samples_span_the_published_ranges(load):
    samples = [sample.data for sample in draw_samples("cmc", load("cmc"), 600, seed=1)]
    assert (min(map(len, samples)), max(map(len, samples))) == (100, 200)
    assert {len(data.header.features) for data in samples} == {5, 6, 7, 8, 9}
    assert {data.header.class_attribute.name for data in samples} == {"method"}


@pytest.mark.parametrize("name", ENSEMBLES)
def test_a_prefix_is_the_smaller_ensemble(name, load):
    training, test = load("glass").take(slice(150)), load("glass").take(slice(150, None))
    prefixes = (
        ensembles(96, 7)[name].fit(training).model.distributions_by_size(test.blanked(), SIZES)
    )
    for size, prefix in zip(SIZES, prefixes, strict=True):
        assert np.array_equal(prefix, ensembles(size, 7)[name].fit(training).distribution(test))


def test_ties_are_dropped_among_the_contenders_alone():
    runs = [
        invented_run("a", 1, 1, ["Bagging", "AdaBoostM1"]),
        invented_run("a", 2, 1, ["Bagging"]),
    ]
    labels = [[design.among[label] for label in design.meta_data(runs).y] for design in DESIGNS]
    assert labels == [["Bagging"], ["AdaBoostM1"], ["AdaBoostM1"]]


def test_a_tree_never_sees_the_set_that_it_is_tested_on():
    # Each set has a winner of its own, which the others cannot teach.
    runs = [
        invented_run(name, sample, place, [name])
        for place, name in enumerate(ENSEMBLES)
        for sample in range(10)
    ]
    tested = grow_and_test(FOUR_WAY, runs, runs[:10], seed=1)
    assert {part: score.metatree for part, score in tested.scores.items()} == {
        "training": 100, "held_out": 0, "test": 100,
    }  # fmt: skip
    assert (tested.scores["held_out"].majority, tested.scores["held_out"].always_forest) == (0, 25)


def test_command_from_data_to_a_selector(cli, tmp_path, load):
    (tmp_path / "own" / "train").mkdir(parents=True)
    for name, file in (("glass", "it's 5%.arff"), ("iris", "b.csv")):
        write_data(load(name).take(slice(None, None, 5)), tmp_path / "own" / "train" / file)
    result = cli("--threads 2 study metatree --data own --samples 1 --json figures.json")
    for text in ("Wins by size", "Leave one data set out", "always the majority", "sets: none"):
        assert text in result.out

    figures = json.loads((tmp_path / "figures.json").read_text())
    assert [sum(wins.values()) for wins in figures["wins"].values()] == [2] * 5
    four_way, folder = figures["metatrees"]["four-way"], tmp_path / "metatree-study"
    assert four_way["test"]["metatree"] is None
    runs = read_data(folder / "runs.arff")
    assert (len(runs), runs.header.attributes[0].labels) == (10, ("b", "it's 5%"))
    assert np.isnan(runs.column(len(runs.columns) - 1)).sum() == four_way["ties"]
    for name in ("accuracy", "wins"):
        assert (folder / f"{name}.png").read_bytes().startswith(b"\x89PNG")

    # J48 on the written meta-data is the written tree.
    meta_data = read_data(folder / "four-way.arff").with_class(-1)
    root = MetaTree.read(folder / "four-way.json").root
    hints = [follow(root, dict(zip(ATTRIBUTE_NAMES, row, strict=True))) for row in meta_data.x]
    labels = Classifier.from_spec("J48").fit(meta_data).predict_labels(meta_data)
    assert [hint.ensemble for hint in hints] == list(labels)
    used = cli(
        "EnsembleSelector -t iris.arff -no-cv -I 2 -M metatree -F metatree-study/two-way.json"
    )
    assert "each of its 2 data sets" in used.out


def test_without_matplotlib_there_is_a_message(monkeypatch, tmp_path):
    monkeypatch.setattr(study_files, "find_spec", lambda _: None)
    with pytest.warns(WekalikeWarning, match=r"wekalike\[plots\]"):
        assert {path.suffix for path in study_files.output_files(tmp_path)} == {".arff", ".json"}


@pytest.mark.parametrize(
    ("second", "options", "message"),
    [
        (None, "", "two or more"),
        ("cpu", "", "cpu.arff must have features and then a nominal class"),
        ("weather.nominal", "", "has 14 rows"),
        ("wine", "--json train/wine.arff", "is an input"),
        ("wine", "--json nowhere/figures.json", "nowhere"),
    ],
)
def test_bad_input_is_refused_before_any_work(second, options, message, cli, tmp_path, load):
    (tmp_path / "train").mkdir()
    for name in filter(None, ["iris", second]):
        write_data(load(name), tmp_path / "train" / f"{name}.arff")
    result = cli(f"study metatree --data . {options}")
    assert result.status != 0
    assert message in result.err


class Fatal:
    """Ends the process that unpickles it."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_worker_that_dies_ends_the_study():
    with pytest.raises(WekalikeError, match="worker process of the study has died"):
        run_samples([Fatal()], processes=2)
