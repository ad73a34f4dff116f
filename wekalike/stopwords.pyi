# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.core.stopwords.null import Null
from wekalike_plugins.core.stopwords.rainbow import Rainbow
from wekalike_plugins.core.stopwords.words_from_file import WordsFromFile

__all__ = [
    "Null",
    "Rainbow",
    "WordsFromFile",
]
