# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.core.stemmers.null_stemmer import NullStemmer
from wekalike_plugins.core.stemmers.snowball_stemmer import SnowballStemmer

__all__ = [
    "NullStemmer",
    "SnowballStemmer",
]
