"""Delimiters and blanks, as the tokenizers treat them."""

from dataclasses import replace

from wekalike.plugin.java import escape, unescape
from wekalike.plugin.options import INTEGER, Codec, text_codec

DEFAULT_DELIMITERS = " \r\n\t.,;:'\"()?!"


def _delimiters_text(delimiters: str) -> str:
    """Escaped only if reading would lose a backslash, which would alter a saved model."""
    return delimiters if unescape(delimiters) == delimiters else escape(delimiters)


DELIMITERS = replace(text_codec("CHARACTERS", str), parse=unescape, text=_delimiters_text)
RUN_SIZE = Codec("N", INTEGER.parse, lambda size: max(INTEGER.convert(size), 1))
"""The length of an n-gram. Less than 1 counts as 1."""

_UP_TO_SPACE = "".join(map(chr, range(ord(" ") + 1)))


def java_trim(text: str) -> str:
    return text.strip(_UP_TO_SPACE)
