"""No stop words."""

from collections.abc import Callable

from wekalike.plugin import Stopwords


class Null(Stopwords):
    """Keeps every word."""

    def matcher(self) -> Callable[[str], bool]:
        return lambda word: False
