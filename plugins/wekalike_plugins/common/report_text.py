"""Paragraphs and sections, for reports that have no layout of WEKA's to follow."""

import textwrap
from collections.abc import Iterable

_WIDTH = 96


def paragraph(text: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )


def sections_text(sections: Iterable[Iterable[str]]) -> str:
    """The lines of each section, with an empty line between sections."""
    return "\n".join("".join(f"{line}\n" for line in lines) for lines in sections)
