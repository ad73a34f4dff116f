"""The ARFF reader and writer."""

import gzip
from pathlib import Path

from tools.fuzz.targets._data_files import read_and_rewrite

WORDS = (
    *b"@relation @attribute @data @end numeric string date relational ? NaN inf 0x1p3".split(),
    *b"{ } {} {2} ' \" '' \\ \\' \\101 \\u001E % , . e - + 1e-400 0.1234567890123456789".split(),
    *b"yyyy MMM EEE zzz XXX G D u hh MSK @inputs @outputs".split(),
    *(b" ", b"\t", b"\n", b"\r", b"\r\n", b"\\\n", b"\xef\xbb\xbf", b"\xff\xfe", "é".encode()),
)

_DENSE = b"""% a comment
@relation 'some data'
@attribute size real [0,1] % range
@attribute 'the colour' {red,'dark blue',"it's"} {0.5}
@attribute note string
@data
1.5,red,'a\\tb'
?,'dark blue',"say ""hi"" now",{2}
-2e-3 "it's" plain
"""
_SPARSE = b"""@relation s
@attribute a numeric
@attribute b {x,y}
@attribute c string
@data
{0 1,1 y,2 text}
{2 ?,0 3},{0.25}
{}
4,x,dense
"""
_DATES = b"""@relation d
@attribute a date
@attribute b date "EEE, d MMM yy hh:mm a Z"
@attribute c date yyyyMMdd {2}
@data
2020-02-29T23:59:59,"Sat, 1 Feb 20 12:30 am +0100",15821004
"""
_RELATIONAL = b"""@relation r
@attribute bag relational
@attribute x numeric
@attribute inner relational
@attribute y string
@end inner
@end bag
@attribute class {p,q}
@data
"1,'a\\\\nb'\\n2,?,{3}",p
{1 q}
"""


def seeds() -> list[bytes]:
    recoded = [gzip.compress(_DENSE, mtime=0), _SPARSE.decode().encode("utf-16")]
    return [_DENSE, _SPARSE, _DATES, _RELATIONAL, _DENSE.replace(b"\n", b"\r"), *recoded]


def run(content: bytes, folder: Path) -> None:
    read_and_rewrite(folder / "input.arff", content)
