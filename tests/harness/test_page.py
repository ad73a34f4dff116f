import re

import pytest

pytest.importorskip("matplotlib")


@pytest.fixture
def page(cli, tmp_path):
    def write(line):
        assert cli(f"{line} -x 2 --html run.html").status == 0
        return (tmp_path / "run.html").read_text(encoding="utf-8")

    return write


def test_two_labels_get_each_plot_once_for_the_rarer(page):
    text = page("TuneThreshold -t labor.arff -X 2 -W NaiveBayes")
    plots = ("ROC", "Precision and recall", "Calibration", "Thresholds")
    titles = ["Confusion matrix", *(f"{plot} for the label bad" for plot in plots)]
    assert re.findall("<figcaption>(.*?)<", text) == titles
    assert "chosen: " in text
    assert "Actual \\ predicted" not in text


def test_the_root_of_a_wide_tree_is_in_view(page):
    drawing = page("RandomTree -t cpu.arff -depth 6").partition("<h2>Model")[2]
    assert int(re.search(r'<svg [^>]*width="(\d+)"', drawing)[1]) > 3000
    assert int(re.search(r'<rect x="(\d+)" y="1"', drawing)[1]) < 200
