"""The CSV reader."""

from pathlib import Path

from tools.fuzz.targets._data_files import read_and_rewrite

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
        b"only\nx\n1\n",
    ]


def run(content: bytes, folder: Path) -> None:
    read_and_rewrite(folder / "input.csv", content)
