import csv
import json
import re

import pytest

from tools.manual import follow, page_text
from tools.programs import run_wekalike
from wekalike.evaluation.metrics import METRICS

PAGE = page_text("decisions.md")


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return follow("decisions.md", tmp_path_factory.mktemp("decisions"))


def rows_of(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def test_a_positive_label_adds_twelve_metrics_in_one_column(results):
    *_, metrics = results.printed_by("--positive").split("=== Metrics ===")
    lines = metrics.strip().splitlines()
    assert len(lines) == 12
    assert len({line.rindex(".") for line in lines}) == 1


def test_each_patient_is_held_out_in_one_fold(results):
    held_out = rows_of(results.folder / "held-out.csv")
    assert [row["patient"] for row in held_out] == [f"p{at % 20}" for at in range(200)]
    assert len({(row["patient"], row["fold"]) for row in held_out}) == 20


@pytest.mark.parametrize(("name", "threshold"), [("flagged.csv", 0.2), ("decided.csv", 0.3512)])
def test_predictions_obey_the_threshold(results, name, threshold):
    for row in rows_of(results.folder / name):
        excess = float(row["probability_tested_positive"]) - threshold
        assert (row["predicted"] == "tested_positive") == (excess > 0) or abs(excess) < 1e-4


def test_tuned_values_are_recorded(results):
    assert "measureChosen_C" in rows_of(results.folder / "results/results.csv")[0]
    assert list(results.names["fitted"].measures()) == ["Chosen_K", "Chosen_threshold"]


def test_every_key_of_an_explanation_is_listed(results):
    output = run_wekalike(["explain", "relapse.model", "visits.csv", "--json"], results.folder)
    assert [key for key in json.loads(output.out) if f"`{key}`" not in PAGE] == []


def test_every_metric_is_listed_with_its_direction():
    listed = dict(re.findall(r"^\| `([\w-]+)` \|.*\| (higher|lower) \|", PAGE, re.MULTILINE))
    assert listed == {n: "lower" if m.lower_is_better else "higher" for n, m in METRICS.items()}
