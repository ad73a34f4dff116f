"""Tokenizers, which cut a text into words."""

from wekalike.checks.check import SAMPLE_TEXTS, Check, expect
from wekalike.scheme.kind import SchemeKind
from wekalike.scheme.text_part import TextPart


class Tokenizer(TextPart):
    """Cuts a text into words, for StringToWordVector's `-tokenizer`."""

    def tokens(self, text: str) -> list[str]:
        """The words in the order of the text, repeats included."""
        raise NotImplementedError(f"{type(self).__name__} must define tokens(text).")


def _gives_words(tokenizer: Tokenizer) -> None:
    results = [tokenizer.tokens(text) for text in SAMPLE_TEXTS]
    for text, words in zip(SAMPLE_TEXTS, results, strict=True):
        is_list = isinstance(words, list) and all(isinstance(word, str) for word in words)
        expect(is_list, f"tokens({text!r}) returns {words!r}, which is not a list of strings")
        expect(all(words), f"tokens({text!r}) returns an empty word")
    expect(any(results), "tokens finds no word in any text")


def _is_repeatable(tokenizer: Tokenizer) -> None:
    forwards = [list(tokenizer.tokens(text)) for text in SAMPLE_TEXTS]
    backwards = [list(tokenizer.tokens(text)) for text in reversed(SAMPLE_TEXTS)]
    expect(forwards == backwards[::-1], "one text gives two different lists of words")


class TokenizerKind(SchemeKind):
    base = Tokenizer
    namespace = "tokenizers"

    def checks(self) -> list[Check]:
        hint = "Return a list of non-empty strings for any text, even an empty one."
        return [
            Check("words", _gives_words, hint, is_prerequisite=True),
            Check("determinism", _is_repeatable, "Keep no state between calls."),
        ]
