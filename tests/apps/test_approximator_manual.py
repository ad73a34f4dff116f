"""Runs the commands and the code on docs/approximator.md."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/approximator.md").read_text(encoding="utf-8")


def examples(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL))


def test_the_examples_run(cli, tmp_path, monkeypatch):
    for line in examples("sh").splitlines():
        result = cli(line.removeprefix("wekalike "))
        assert result.status == 0, result.err
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(examples("python"), names)
    iris = names["iris"].with_default_class()
    assert (names["labels"] == iris.y).mean() > 0.95
    assert (names["smaller"].predict(iris) == names["forest"].predict(iris)).mean() > 0.95
