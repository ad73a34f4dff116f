"""Follows a page of the manual as a reader would: block by block, in an empty folder.

- A `sh` block holds commands. Installing, building and measuring are left out, as is a line that
  ends in the comment `# takes minutes`.
- A `python` block runs in one namespace with the page's other Python blocks.
- A block with `title="NAME"` behind its language is a file that the reader saves under that name.
- A `text` block is what the block before it prints. `...` stands for any text, also across lines.
"""

import contextlib
import io
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tools.programs import Output, run_wekalike, without_timings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]

_BLOCK = re.compile(r'^```(\w*)(?: title="(.+)")?\n((?s:.*?))^```', re.MULTILINE)
_LEFT_OUT = re.compile(
    r'(\w+=(".*?"|\S+) )*(pip|make|cd|python -m (benchmarks|tools))\b|.*# takes minutes$'
)
_NEEDS_SHELL = re.compile(r" (\||>>?|<|&&) |^(?!wekalike )")


class Block(NamedTuple):
    language: str
    file_name: str
    text: str


@dataclass
class Results:
    """What came of following a page."""

    folder: Path
    outputs: dict[str, Output] = field(default_factory=dict)
    """By command."""
    names: dict[str, Any] = field(default_factory=dict)
    """What the Python blocks have defined."""

    def printed_by(self, words: str) -> str:
        """The output of the first command that contains these words."""
        return next(output.out for line, output in self.outputs.items() if words in line)


def page_text(name: str) -> str:
    return next(page for page in PAGES if page.name == name).read_text(encoding="utf-8")


def blocks(name: str) -> list[Block]:
    return [Block(*parts) for parts in _BLOCK.findall(page_text(name))]


def commands(block: Block) -> Iterator[str]:
    """The lines of a block that `follow` runs."""
    if block.language == "sh" and not block.file_name:
        for line in block.text.replace("\\\n", "").splitlines():
            if line and not line.startswith("#") and not _LEFT_OUT.match(line):
                yield line


def follow(name: str, folder: Path) -> Results:
    """Fails if a command does, or if the page shows other output than there is."""
    results, printed = Results(folder), ""
    for block in blocks(name):
        if block.file_name:
            (folder / block.file_name).parent.mkdir(parents=True, exist_ok=True)
            (folder / block.file_name).write_text(block.text, encoding="utf-8", newline="\n")
        elif block.language == "text":
            assert _is_excerpt(block.text, printed), f"{name} shows\n{block.text}\nfor\n{printed}"
        elif block.language == "python":
            with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as out:
                exec(compile(block.text, name, "exec"), results.names)
            printed = out.getvalue()
        elif block.language == "sh":
            printed = ""
            for line in commands(block):
                results.outputs[line] = output = _run(line, folder)
                assert output.status == 0, f"{name}: {line}\n{output.out}{output.err}"
                printed += output.err + output.out
    return results


def _run(line: str, folder: Path) -> Output:
    words = shlex.split(line, comments=True)
    if not _NEEDS_SHELL.search(line) and "exec" not in words[:2]:
        return run_wekalike(words[1:], folder)
    line = re.sub(r"(^|\| |&& )wekalike ", r"\1python -m wekalike ", line)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    streams = {"input": "", "capture_output": True, "encoding": "utf-8"}
    done = subprocess.run(line, shell=True, cwd=folder, env=os.environ | {"PATH": path}, **streams)
    return Output(done.returncode, done.stdout, done.stderr)


def _is_excerpt(shown: str, printed: str) -> bool:
    def plain(text: str) -> str:
        return re.sub(r"[ \t]+$", "", without_timings(text), flags=re.MULTILINE)

    rest = plain(printed)
    for part in filter(None, map(str.strip, plain(shown).split("..."))):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True
