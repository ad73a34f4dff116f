"""The Experimenter's setups: whatever is read must be written, and read again, as the same."""

import warnings
from pathlib import Path

from wekalike.errors import WekalikeWarning
from wekalike.experiment.weka.setup_file import parse_setup, setup_text

WORDS = (
    *b'<object> </object> <object/> name="0" name="options" null="yes" class="" &amp; &x;'.split(),
    *b"&#0; &#13; &#x110000; <![CDATA[ ]]> <!-- -- -W -X -P -I 0 -1 99999999999 true false".split(),
    *(b'<!ENTITY x "&x;&x;">', b'<!ENTITY % p SYSTEM "absent.dtd">%p;', b"<object>" * 300),
    *(b'encoding="utf-16"', b'encoding="shift_jis"', b'encoding="hex"', b"\xac\xed", b"\xff\xfe"),
)
_SAVED_BY_WEKA = Path(__file__).parents[3] / "tests/experiment/data/four-schemes.xml"


def seeds() -> list[bytes]:
    saved = _SAVED_BY_WEKA.read_bytes()
    split = saved.replace(b"CrossValidation", b"RandomSplit").replace(b">-X<", b">-P<")
    return [saved, split, setup_text(parse_setup(saved)).encode()]


def run(content: bytes, folder: Path) -> None:
    with warnings.catch_warnings(action="ignore", category=WekalikeWarning):
        written = setup_text(parse_setup(content))
        assert setup_text(parse_setup(written.encode())) == written
