"""The kinds of part that StringToWordVector is put together from."""

from collections.abc import Callable
from dataclasses import replace

from wekalike.plugin import Scheme, escape, text_codec, unescape

DEFAULT_DELIMITERS = " \r\n\t.,;:'\"()?!"


def _delimiters_text(delimiters: str) -> str:
    """Escaped only if reading would lose a backslash, which would alter a saved model."""
    return delimiters if unescape(delimiters) == delimiters else escape(delimiters)


DELIMITERS = replace(text_codec("CHARACTERS", str), parse=unescape, text=_delimiters_text)


class _TextPart(Scheme):
    def spec(self) -> str:
        """Unlike other schemes, these print no space behind a name without options."""
        return super().spec().rstrip(" ")


class Tokenizer(_TextPart):
    """Cuts a text into words."""

    def tokens(self, text: str) -> list[str]:
        raise NotImplementedError(f"{type(self).__name__} must define tokens(text).")


class Stemmer(_TextPart):
    """Reduces the forms of a word to one."""

    def stem(self, word: str) -> str:
        raise NotImplementedError(f"{type(self).__name__} must define stem(word).")


class Stopwords(_TextPart):
    """Says which words to keep out of a dictionary."""

    def matcher(self) -> Callable[[str], bool]:
        """The test for a stop word. It is asked for once per dictionary."""
        raise NotImplementedError(f"{type(self).__name__} must define matcher().")


_UP_TO_SPACE = "".join(map(chr, range(ord(" ") + 1)))


def java_trim(text: str) -> str:
    return text.strip(_UP_TO_SPACE)
