"""The CSV reader."""

from pathlib import Path

from tools.fuzz.targets._data_files import read_and_rewrite
from wekalike.errors import WekalikeError
from wekalike.formats import arff_text, read_data

WORDS = (
    *b', ; | ,, \' " "" \\ ? NA NaN inf 12D . e - 1,5 1.234 1,234 1.234,5 1,234.5 1\'234'.split(),
    *(b" ", b"\t", b"\n", b"\r", b"\r\n", b"\xef\xbb\xbf", b"\xff\xfe", "é\xa0".encode()),
)


def seeds() -> list[bytes]:
    return [
        b'size,colour,note\n1.5,red,"a, b"\n?,blue,"two\nlines"\nNA, red ,\'it\\\'s\'\n',
        b"Title;;\r\n;;\r\ndose;cost;ok\r\n1,5;1.234,5;yes\r\n;2.000;no\r\n",
        b"a\tb\n1\t2\n3\tx\n",
        b",a,,\n0,0.12345678901234567,,\n1,-1e300,,",
        b"a,b,c\n'80s,x',1234567890123456789\n'p','q, r',#REF!\n",
        b"only\nx\n1\n",
    ]


def run(content: bytes, folder: Path) -> None:
    data = read_and_rewrite(path := folder / "input.csv", content)
    try:
        as_test_file = read_data(path, like=data.header)
    except WekalikeError as error:
        raise AssertionError("The file does not fit its own header.") from error
    assert arff_text(as_test_file) == arff_text(data)
