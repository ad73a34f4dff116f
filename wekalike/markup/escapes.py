"""Names as text in LaTeX and Markdown, and on one short line anywhere."""

import re
import unicodedata

_LATEX = str.maketrans(
    {
        **{special: f"\\{special}" for special in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # At the start of a table's row, these two would belong to the \\ before it.
        "[": "{[}",
        "*": "{*}",
    }
)
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>|&~$!#@]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def printable(text: str) -> str:
    """Spell out line ends, terminal codes and whatever else is invisible."""
    return "".join(
        character if character.isprintable() else character.encode("unicode_escape").decode()
        for character in text
    )


def latex_text(text: str) -> str:
    return printable(text).translate(_LATEX)


def markdown_text(text: str) -> str:
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", printable(text))


def text_columns(text: str) -> int:
    """Its width in letters: Chinese ones count twice, and accents not at all."""
    wide = sum(unicodedata.east_asian_width(character) in ("W", "F") for character in text)
    return len(text) + wide - sum(unicodedata.combining(character) > 0 for character in text)


def shortened(text: str, longest: int) -> str:
    """Both ends stay, since names often differ last, as do a leaf's counts and a threshold."""
    half = longest // 2
    return text if len(text) <= longest else f"{text[: half - 1]}…{text[-half:]}"
