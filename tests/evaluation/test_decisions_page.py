"""Runs the commands and the code on docs/decisions.md."""

import csv
import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

from wekalike.evaluation.metrics import METRICS

PAGE = (Path(__file__).parents[2] / "docs/decisions.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(autouse=True)
def _visits(tmp_path):
    lines = (
        f"p{at % 20},2024-{at // 10 + 1:02}-{at % 10 + 11},{dose:.2f},"
        + ("yes\n" if dose < 0.2 else "no\n")
        for at, dose in enumerate(np.random.default_rng(1).random(100))
    )
    (tmp_path / "visits.csv").write_text("patient,day,dose,relapse\n" + "".join(lines))


def test_the_commands_run(cli, tmp_path):
    pytest.importorskip("matplotlib")
    for line in "".join(blocks("sh")).replace("\\\n", "").splitlines():
        result = cli(shlex.split(line)[1:])
        assert result.status == 0, f"{line}: {result.err}"
    assert all(f"`{key}`" in PAGE for key in json.loads(result.out))
    held_out = list(csv.DictReader((tmp_path / "held-out.csv").read_text().splitlines()))
    assert [row["patient"] for row in held_out] == [f"p{at % 20}" for at in range(100)]
    assert len({(row["patient"], row["fold"]) for row in held_out}) == 20
    assert any("measureChosen_C" in run.read_text() for run in tmp_path.glob("results/runs/*"))


def test_the_code_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(blocks("python")[0], names)
    assert list(names["fitted"].measures()) == ["Chosen_K", "Chosen_threshold"]


def test_every_metric_is_listed_with_its_direction():
    listed = dict(re.findall(r"^\| `([\w-]+)` \|.*\| (higher|lower) \|", PAGE, re.MULTILINE))
    assert listed == {n: "lower" if m.lower_is_better else "higher" for n, m in METRICS.items()}
