"""A list of English stop words."""

from collections.abc import Callable

from wekalike.plugin import Stopwords
from wekalike_plugins.core.stopwords.words_from_file import SMART_LIST, WordsFromFile


class Rainbow(Stopwords):
    """Ignores 525 common English words, in any letter case. They are the SMART system's."""

    def matcher(self) -> Callable[[str], bool]:
        return WordsFromFile(file=SMART_LIST).matcher()
