# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off

from wekalike_plugins.core.tokenizers.alphabetic_tokenizer import AlphabeticTokenizer
from wekalike_plugins.core.tokenizers.character_n_gram_tokenizer import CharacterNGramTokenizer
from wekalike_plugins.core.tokenizers.n_gram_tokenizer import NGramTokenizer
from wekalike_plugins.core.tokenizers.word_tokenizer import WordTokenizer

__all__ = [
    "AlphabeticTokenizer",
    "CharacterNGramTokenizer",
    "NGramTokenizer",
    "WordTokenizer",
]
