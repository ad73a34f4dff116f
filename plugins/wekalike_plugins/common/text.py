"""Delimiters and blanks, as the tokenizers treat them."""

from dataclasses import replace

from wekalike.plugin.java import escape, unescape
from wekalike.plugin.options import text_codec

DEFAULT_DELIMITERS = " \r\n\t.,;:'\"()?!"


def _delimiters_text(delimiters: str) -> str:
    """Escaped only if reading would lose a backslash, which would alter a saved model."""
    return delimiters if unescape(delimiters) == delimiters else escape(delimiters)


DELIMITERS = replace(text_codec("CHARACTERS", str), parse=unescape, text=_delimiters_text)


_UP_TO_SPACE = "".join(map(chr, range(ord(" ") + 1)))


def java_trim(text: str) -> str:
    return text.strip(_UP_TO_SPACE)
