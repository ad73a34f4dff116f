"""The language of the expression filters. The first byte chooses the filter."""

import warnings
from pathlib import Path

from wekalike.errors import WekalikeWarning
from wekalike.formats import read_data
from wekalike.learners.filter import Filter

WORDS = (
    *b"+ - * / ^ ( ) , < <= = >= ! & | ' ifelse( log( sqrt( floor( ismissing( true false".split(),
    *b"a1 a0 a9 A MIN SD ATT1 ATT2 ATT3 CLASS 0 1e999 .5 99999999999999999999 [ \\ (?".split(),
    *(b" is ", b" regexp ", b" not ", b" and ", b" or ", "\N{SUPERSCRIPT TWO}".encode()),
)
_FILTERS = ("AddExpression", "MathExpression", "SubsetByExpression")
_MOST_REPEATS = 6
_DATA = """@relation r
@attribute size numeric
@attribute colour {red,blue}
@attribute note string
@attribute cost numeric
@data
1.5,red,one,0
?,blue,'two words',-3
1e300,?,?,7
"""


def seeds() -> list[bytes]:
    return [
        b"\x00a1^2*a4/log(a1+4.0)",
        b"\x00ifelse(a1 > 1, -a4, abs(a1))",
        b"\x01(A-MIN)/(MAX-MIN)+pow(SD, MEAN)",
        b"\x02(ATT2 is 'red') and not ismissing(ATT1) or (ATT4 >= 2)",
        b"\x02ATT3 regexp 't.*s'",
    ]


def run(content: bytes, folder: Path) -> None:
    if b"regexp" in content and sum(map(content.count, b"*+")) > _MOST_REPEATS:
        return  # Backtracking takes exponential time on such a pattern, as in Java.
    (path := folder / "input.arff").write_text(_DATA)
    data = read_data(path)
    kind = type(Filter.from_spec(_FILTERS[sum(content[:1]) % len(_FILTERS)]))
    with warnings.catch_warnings(action="ignore", category=WekalikeWarning):
        scheme = kind(expression=content[1:].decode(errors="replace"))
        assert Filter.from_spec(scheme.spec()) == scheme
        assert len(scheme.fit(data)[1]) <= len(data)
