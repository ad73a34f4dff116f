# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.core.stemmers.null_stemmer import NullStemmer

__all__ = [
    "NullStemmer",
]
