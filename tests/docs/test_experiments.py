import re

import pytest

from tools.manual import follow, page_text
from wekalike.evaluation.metrics import METRICS
from wekalike.experiment.comparison.metrics import METRIC_NAMES

PAGE = page_text("experiments.md")


def test_the_page_leads_to_tables_and_figures(tmp_path):
    pytest.importorskip("matplotlib")
    results = follow("experiments.md", tmp_path)
    assert [output.err for output in results.outputs.values() if output.err] == []
    assert all(f"`{path.name}" in PAGE for path in (tmp_path / "results").iterdir())
    figures = {path.name for path in (tmp_path / "figures").iterdir()}
    assert {"ranks.pdf", "folds-1-iris.pdf"} < figures
    assert "57.40 *" in results.printed_by("PairedCorrectedTTester")

    names = results.names
    assert names["entry"].verdict == 0
    assert names["earlier"].schemes == ["tree", "bagged", "rule"]
    assert sum(names["result"].records["NaiveBayes"]) == 2
    assert len(names["frame"]) == 2 * 2 * 2 * 10
    for number, column in re.findall(r"(\d+) is `(\w+)`", PAGE):
        assert names["frame"].columns[int(number) - 1] == column


def test_the_page_lists_every_option_and_its_own_metrics(cli):
    flags = set(re.findall(r"--[a-z-]+", cli("compare -h").out)) - {"--help"}
    assert len(flags) > 8
    assert all(f"`{name}" in PAGE for name in flags | (set(METRIC_NAMES) - set(METRICS)))
