"""Runs the commands and the code on docs/experiments.md."""

import re
import shlex
from pathlib import Path

import pytest

from wekalike.experiment.comparison.metrics import METRIC_NAMES

PAGE = (Path(__file__).parents[2] / "docs/experiments.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_page(cli, tmp_path, monkeypatch):
    pytest.importorskip("matplotlib")
    (tmp_path / "study.toml").write_text(blocks("toml")[0])
    lines = [line for block in blocks("sh") for line in block.replace("\\\n", "").splitlines()]
    results = [cli(shlex.split(line)[1:]) for line in lines]
    assert [(result.status, result.err) for result in results] == [(0, "")] * len(lines)
    assert results[0].out == blocks("text")[0]
    assert all(f"`{path.name}" in PAGE for path in (tmp_path / "results").iterdir())

    monkeypatch.chdir(tmp_path)
    names = {}
    exec(blocks("python")[0], names)
    assert names["entry"].verdict == 0
    assert names["earlier"].schemes == ["tree", "bagged", "rule"]
    columns = names["frame"].columns
    for number, column in re.findall(r"(\d+) is `(\w+)`", PAGE):
        assert columns[int(number) - 1] == column


def test_the_page_lists_every_option_and_metric(cli):
    flags = set(re.findall(r"--[a-z-]+", cli("compare -h").out)) - {"--help"}
    assert len(flags) > 8
    assert all(f"`{name}" in PAGE for name in [*flags, *METRIC_NAMES])
