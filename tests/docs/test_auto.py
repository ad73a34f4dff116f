import pytest

from tools.manual import follow


def test_the_page_leads_to_a_blend_and_its_predictions(tmp_path):
    results = follow("auto.md", tmp_path)
    assert len((tmp_path / "predictions.csv").read_text(encoding="utf-8").splitlines()) == 1 + 846
    assert "=== Error on test split ===" in results.printed_by("-split-percentage")
    assert "RandomForest" not in results.printed_by("-only")
    weights, options = results.names["weights"], results.names["options"]
    assert sum(weights.values()) == pytest.approx(1)
    assert set(weights) < set(options)
    assert {"LinearRegression", "SMOreg", "M5P"} < set(options)
