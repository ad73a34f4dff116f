"""Stop lists, which keep words out of a dictionary."""

from collections.abc import Callable

from wekalike.checks.check import SAMPLE_TEXTS, Check, expect
from wekalike.scheme.kind import SchemeKind
from wekalike.scheme.text_part import TextPart

_WORDS = " ".join(SAMPLE_TEXTS).split()


class Stopwords(TextPart):
    """Says which words to leave out, for StringToWordVector's `-stopwords-handler`."""

    def matcher(self) -> Callable[[str], bool]:
        """The test for a stop word. It is asked for once per dictionary."""
        raise NotImplementedError(f"{type(self).__name__} must define matcher().")


def _gives_answers(stopwords: Stopwords) -> None:
    answers = list(map(stopwords.matcher(), _WORDS))
    expect(all(answer in (True, False) for answer in answers), "the test is not True or False")


def _is_repeatable(stopwords: Stopwords) -> None:
    forwards, backwards = (
        list(map(stopwords.matcher(), words)) for words in (_WORDS, _WORDS[::-1])
    )
    expect(forwards == backwards[::-1], "a word is a stop word only some of the time")


class StopwordsKind(SchemeKind):
    base = Stopwords
    namespace = "stopwords"

    def checks(self) -> list[Check]:
        hint = "Return a function that gives True or False for any word."
        return [
            Check("answers", _gives_answers, hint, is_prerequisite=True),
            Check("determinism", _is_repeatable, "Keep no state between calls."),
        ]
