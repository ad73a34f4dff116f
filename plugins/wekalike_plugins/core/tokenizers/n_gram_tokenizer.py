"""Runs of words."""

import functools
import re
from typing import Annotated

from wekalike.plugin import Option, OptionError, Tokenizer
from wekalike_plugins.common.text import DEFAULT_DELIMITERS, DELIMITERS, RUN_SIZE, java_trim

_ESCAPE_OR_OPERATOR = re.compile(r"\\.|&&|[\[\]&|~]|(?<=-)-", re.DOTALL)


class NGramTokenizer(Tokenizer):
    """Takes every run of a few neighbouring words as one token."""

    longest: Annotated[int, Option("-max", "The most words in a run.", codec=RUN_SIZE)] = 3
    shortest: Annotated[int, Option("-min", "The fewest words in a run.", codec=RUN_SIZE)] = 1
    delimiters: Annotated[
        str,
        Option(
            "-delimiters",
            r"The characters between words, as inside a regular expression's [], so \W works.",
            codec=DELIMITERS,
        ),
    ] = DEFAULT_DELIMITERS

    def __post_init__(self) -> None:
        if self.shortest > self.longest:
            raise OptionError(f"NGramTokenizer -min {self.shortest} is above -max {self.longest}.")
        _delimiter_pattern(self.delimiters)

    def tokens(self, text: str) -> list[str]:
        words = list(filter(None, _delimiter_pattern(self.delimiters).split(text)))
        return [
            java_trim(" ".join(words[start : start + size]))
            for size in range(self.shortest, min(self.longest, len(words)) + 1)
            for start in range(len(words) - size + 1)
        ]


@functools.lru_cache(maxsize=16)
def _delimiter_pattern(delimiters: str) -> re.Pattern[str]:
    try:
        return re.compile(f"[{_ESCAPE_OR_OPERATOR.sub(_as_literal, delimiters)}]", re.ASCII)
    except re.error as error:
        raise OptionError(
            f"NGramTokenizer -delimiters {delimiters!r} is no set of characters: {error.msg}."
        ) from None


def _as_literal(match: re.Match[str]) -> str:
    """Java gives brackets and && a meaning within a set; Python warns of doubled signs."""
    if match[0] in ("[", "]", "&&"):
        raise re.error(f"put a backslash before {match[0]}")
    return match[0] if match[0].startswith("\\") else "\\" + match[0]
