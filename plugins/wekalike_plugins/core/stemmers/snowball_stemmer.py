"""Porter's stemmer, and the Snowball project's for some thirty languages."""

from dataclasses import replace
from typing import Annotated

import snowballstemmer

from wekalike.plugin import Option, Stemmer
from wekalike.plugin.options import choice_codec

_ALGORITHMS = tuple(sorted(snowballstemmer.algorithms()))
_ALGORITHM = replace(choice_codec(_ALGORITHMS), placeholder="NAME")


class SnowballStemmer(Stemmer):
    """Cuts the endings off words by the rules of a language. The rules expect lower case.

    References
    ----------
    Porter (1980), An Algorithm for Suffix Stripping, Program 14.
    """

    algorithm: Annotated[
        str,
        Option("-S", "porter, or a language such as english, french or german.", codec=_ALGORITHM),
    ] = "porter"

    def stem(self, word: str) -> str:
        # A stemmer keeps its place in the word, so threads cannot share one.
        return str(snowballstemmer.stemmer(self.algorithm).stemWord(word))
