"""The C4.5 reader. An input is the names, a form feed, and the data."""

from pathlib import Path

from tools.fuzz.targets._data_files import read_and_rewrite

WORDS = (
    *b"| : , . ? \\ continuous ignore discrete date Class temp".split(),
    b" ",
    b"\n",
    b"\r",
)


def seeds() -> list[bytes]:
    attributes = b"day: ignore.\nsky: sun, rain. | note\ntemp: continuous.\n\f"
    return [
        b"play, stay.\n" + attributes + b"1,sun,21.5,play.\n2, rain, ?, stay\n",
        b"a,\nb. g: discrete 3. h: p\\,q,\n 1:2.\n\fx,p\\,q,a\ny,1:2,b.\n",
        b"temp.\n" + attributes + b"1,sun,21.5\n",
    ]


def run(content: bytes, folder: Path) -> None:
    names, _, rows = content.partition(b"\f")
    (folder / "input.data").write_bytes(rows)
    read_and_rewrite(folder / "input.names", names)
