"""Names as text in Markdown."""

import re

from wekalike.terminal import printable

_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$!#@]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def markdown_text(text: str) -> str:
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", printable(text))
