"""Words of English letters."""

import re

from wekalike.plugin import Tokenizer

_LETTERS = re.compile("[A-Za-z]+")


class AlphabeticTokenizer(Tokenizer):
    """Takes each run of the letters A to Z, in either case, as a word."""

    def tokens(self, text: str) -> list[str]:
        return _LETTERS.findall(text)
