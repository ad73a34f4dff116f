"""No stemming."""

from wekalike_plugins.core._text import Stemmer


class NullStemmer(Stemmer):
    """Leaves every word as it is."""

    def stem(self, word: str) -> str:
        return word
