import pytest

from tools.manual import follow
from wekalike import load_model


def test_the_page_leads_to_a_small_student_that_runs_in_onnx(tmp_path):
    pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
    results = follow("approximator.md", tmp_path)
    names, saved = results.names, tmp_path / "student.model"
    assert saved.stat().st_size < 5000
    for command in ("distill -t iris.arff", "Approximator -t iris.arff"):
        assert "8 ReLU hidden units" in results.printed_by(command)
        assert "-I 50" in results.printed_by(command)

    iris, vote = names["iris"], names["vote"]
    assert (names["smaller"].predict(iris) == names["forest"].predict(iris)).mean() > 0.95
    assert (names["labels"] == vote.y).mean() > 0.95
    assert names["probabilities"] == pytest.approx(load_model(saved).distribution(vote), abs=1e-5)
