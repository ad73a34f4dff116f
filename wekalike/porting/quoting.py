"""Command lines for the user to paste into this platform's shell: `cmd` on Windows, else `sh`."""

import re
import shlex
import sys
from collections.abc import Iterable


def quote(word: str) -> str:
    return quote_for_cmd(word) if sys.platform == "win32" else shlex.quote(word)


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))


def quote_for_cmd(word: str) -> str:
    if re.fullmatch(r"[\w@+:./\\-]+", word):
        return word
    # The C runtime halves the backslashes before a quote.
    quoted = '"' + re.sub(r'(\\*)("|\Z)', lambda m: 2 * m[1] + (m[2] and '\\"'), word) + '"'
    # cmd expands % within quotes, and takes an inner quote for the end. A caret stops both.
    is_exposed = "%" in word or ('"' in word and re.search(r"[&|<>^()]", word))
    return re.sub(r'["%&|<>^()]', r"^\g<0>", quoted) if is_exposed else quoted
