"""The LibSVM reader."""

import re
from pathlib import Path

from tools.fuzz.targets._data_files import read_and_rewrite

WORDS = (*b": # 1: 0: 7:7 . e - + nan qid:1".split(), b" ", b"\t", b"\n", b"\r")


def seeds() -> list[bytes]:
    return [b"# comment\n1 1:2.5 4:-1e3\n\n-1 3:1 2:0 # late\n0\n"]


def run(content: bytes, folder: Path) -> None:
    if not re.search(rb"(?<!\d)\d{5,9}:", content):  # Such widths are valid, and slow.
        read_and_rewrite(folder / "input.libsvm", content)
