import json

import numpy as np
import pytest

import wekalike


@pytest.fixture
def explain(cli, tmp_path):
    for seed, name in enumerate(["train.csv", "test.csv"]):
        cells = np.random.default_rng(seed).random((120, 2))
        lines = (
            f"r{seed}-{at},{noise:.3f},{size:.3f},{'late' if size > 0.85 else 'early'}\n"
            for at, (noise, size) in enumerate(cells)
        )
        (tmp_path / name).write_text("name,noise,size,class\n" + "".join(lines))
    line = 'FilteredClassifier -t train.csv -no-cv -d m.model -F "Remove -R 1" -W RandomTree'
    assert cli(line).status == 0
    return lambda words: cli(f"explain m.model {words}")


def test_columns_are_ranked_under_the_files_own_names(explain):
    found = json.loads(explain("test.csv --json").out)
    assert (found["metric"], found["positive"], found["unused"]) == ("auc", "late", ["name"])
    assert next(iter(found["importances"])) == "size"
    assert found["importances"]["size"] > 0.3 > 0.1 > abs(found["importances"]["noise"])
    assert found["spreads"]["size"] > 0 == found["importances"]["name"]


def test_an_error_counts_by_its_rise(explain):
    assert json.loads(explain("test.csv --json --metric brier").out)["importances"]["size"] > 0.1


def test_training_rows_are_pointed_out(explain):
    assert "training rows" in explain("train.csv").out
    assert "training rows" not in explain("test.csv").out
    assert json.loads(explain("train.csv --json").out)["training_data"] is True


def test_rows_without_a_class_are_refused(explain, tmp_path):
    (tmp_path / "new.csv").write_text("noise,size\n1,2\n3,4\n")
    result = explain("new.csv")
    assert (result.status, result.out) == (1, "")
    assert "needs rows with a known 'class'" in result.err


def test_threads_change_nothing_for_a_numeric_class(load):
    cpu = load("cpu")
    fitted = wekalike.Classifier.from_spec("LinearRegression").fit(cpu)
    found = wekalike.explain(fitted, cpu)
    wekalike.set_threads(1)
    assert wekalike.explain(fitted, cpu).importances == found.importances
    assert next(iter(found.importances)) == "MMAX"


def test_a_frame_is_explained_like_a_data_set(load):
    iris = load("iris")
    fitted = wekalike.Classifier.from_spec("J48").fit(iris)
    assert str(wekalike.explain(fitted, wekalike.to_pandas(iris))) == str(
        wekalike.explain(fitted, iris)
    )
