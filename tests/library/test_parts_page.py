"""Every block of docs/plugin-parts.md runs, in order."""

import re
import shlex
from pathlib import Path

import wekalike

PAGE = Path(__file__).parents[2] / "docs" / "plugin-parts.md"


def test_the_pages_blocks_run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```(\w*)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    assert {language for language, _ in blocks} == {"python", "sh"}
    try:
        for language, text in blocks:
            if language == "sh":
                for line in text.replace("\\\n", "").splitlines():
                    run_line(cli, line)
            elif named := re.match(r"# (\S+\.py)\n", text):
                Path(named[1]).parent.mkdir(exist_ok=True)
                Path(named[1]).write_text(text, encoding="utf-8")
            else:
                exec(text, {})
    finally:
        wekalike.set_plugin_folders([])


def run_line(cli, line):
    program, *words = shlex.split(line, comments=True)
    if program == "python":
        exec(words[1], {})
    else:
        result = cli(words)
        assert (program, result.status) == ("wekalike", 0), f"{line}\n{result.out}{result.err}"
