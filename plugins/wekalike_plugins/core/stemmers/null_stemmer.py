"""No stemming."""

from wekalike.plugin import Stemmer


class NullStemmer(Stemmer):
    """Leaves every word as it is."""

    def stem(self, word: str) -> str:
        return word
