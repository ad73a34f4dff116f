"""Words between delimiters."""

import functools
import re
from typing import Annotated

from wekalike.plugin import Option, Tokenizer
from wekalike_plugins.common.text import DEFAULT_DELIMITERS, DELIMITERS


class WordTokenizer(Tokenizer):
    """Takes each run of characters between delimiters as a word."""

    delimiters: Annotated[
        str,
        Option("-delimiters", r"The characters between words; \n, \r, \t work.", codec=DELIMITERS),
    ] = DEFAULT_DELIMITERS

    def tokens(self, text: str) -> list[str]:
        return _word_pattern(self.delimiters).findall(text)


@functools.lru_cache(maxsize=16)
def _word_pattern(delimiters: str) -> re.Pattern[str]:
    return re.compile(f"[^{re.escape(delimiters)}]+" if delimiters else "(?s).+")
