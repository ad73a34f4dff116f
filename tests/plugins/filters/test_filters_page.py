"""The commands and the code of docs/filters.md run."""

import re
from pathlib import Path

import pytest

TEXT = (Path(__file__).parents[3] / "docs" / "filters.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("line", re.findall(r"^    wekalike (.*)", TEXT, re.MULTILINE))
def test_a_command_runs(cli, line):
    result = cli(line)
    assert (result.status, result.err) == (0, "")
    assert result.out


def test_the_code_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", TEXT, re.DOTALL)[1], {})
    assert "Ranked attributes" in capsys.readouterr().out
