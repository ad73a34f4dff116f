"""`wekalike java ...`, which is what the stand-in for `java` runs."""

import os
import sys

from wekalike import __version__
from wekalike.errors import WekalikeError
from wekalike.java.calendar import reread_local_zone
from wekalike.porting.java_line import parse_java_line
from wekalike.porting.launch import become, real_java

_FLIP_SIGN = str.maketrans("+-", "-+")


def weka_words_or_java(words: list[str]) -> list[str]:
    """Return a WEKA call as our own command line. For any other call, become the real Java."""
    line = parse_java_line(words)
    if line.calls_weka:
        # These two properties change how WEKA reads data.
        if zone := line.properties.get("user.timezone"):
            # In TZ, the offset of a zone such as GMT+2 has the opposite sign.
            os.environ["TZ"] = zone.translate(_FLIP_SIGN) if zone.startswith("GMT") else zone
            reread_local_zone()
        encoding = line.properties.get("file.encoding")
        return [*(["--encoding", encoding] if encoding else []), *line.program]
    if java := real_java():
        become([java, *words], os.environ)
    if not line.program and {"-version", "--version"} & set(words):
        print(f"wekalike {__version__}, standing in for Java", file=sys.stderr)
        sys.exit(0)
    raise WekalikeError(
        f"This is no WEKA call, and there is no Java to hand it to: java {' '.join(words)}"
    )
