import re

from tools.manual import follow, page_text
from tools.programs import run_wekalike


def test_the_examples_run(tmp_path):
    results = follow("README.md", tmp_path)
    assert "=== Stratified cross-validation ===" in results.printed_by("Bagging")
    assert (tmp_path / "small.model").stat().st_size < 10_000
    predictions = (tmp_path / "predictions.csv").read_text(encoding="utf-8").splitlines()
    assert (len(predictions), predictions[1].split(",")[1]) == (151, "Iris-setosa")
    assert results.names["result"].accuracy > 0.7


def test_the_plugin_command_writes_a_classifier(tmp_path):
    words = re.findall(r"`wekalike (plugin new \w+)`", page_text("README.md"))[0].split()
    assert run_wekalike(words, tmp_path).status == 0
    assert "(Classifier)" in next(tmp_path.rglob("my_learner.py")).read_text(encoding="utf-8")
