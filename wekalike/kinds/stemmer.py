"""Stemmers, which reduce the forms of a word to one."""

from wekalike.checks.check import SAMPLE_TEXTS, Check, expect
from wekalike.scheme.kind import SchemeKind
from wekalike.scheme.text_part import TextPart

_WORDS = " ".join(SAMPLE_TEXTS).split()


class Stemmer(TextPart):
    """Reduces the forms of a word to one, for StringToWordVector's `-stemmer`."""

    def stem(self, word: str) -> str:
        raise NotImplementedError(f"{type(self).__name__} must define stem(word).")


def _gives_stems(stemmer: Stemmer) -> None:
    for word in _WORDS:
        stem = stemmer.stem(word)
        expect(isinstance(stem, str), f"stem({word!r}) returns {stem!r}, which is not a string")


def _is_repeatable(stemmer: Stemmer) -> None:
    forwards, backwards = (list(map(stemmer.stem, words)) for words in (_WORDS, _WORDS[::-1]))
    expect(forwards == backwards[::-1], "one word gives two different stems")


class StemmerKind(SchemeKind):
    base = Stemmer
    namespace = "stemmers"

    def checks(self) -> list[Check]:
        return [
            Check("stems", _gives_stems, "Return a string for any word.", is_prerequisite=True),
            Check("determinism", _is_repeatable, "Keep no state between calls."),
        ]
