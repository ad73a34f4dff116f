"""Runs of characters."""

from typing import Annotated

from wekalike.plugin import Option, Tokenizer
from wekalike_plugins.common.text import RUN_SIZE


class CharacterNGramTokenizer(Tokenizer):
    """Takes every run of a few neighbouring characters as one token, blanks included."""

    longest: Annotated[
        int, Option("-max", "The most characters in a run, but at least -min.", codec=RUN_SIZE)
    ] = 3
    shortest: Annotated[int, Option("-min", "The fewest characters in a run.", codec=RUN_SIZE)] = 1

    def tokens(self, text: str) -> list[str]:
        longest = min(max(self.longest, self.shortest), len(text))
        return [
            text[start : start + size]
            for size in range(self.shortest, longest + 1)
            for start in range(len(text) - size + 1)
        ]
