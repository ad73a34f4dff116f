"""Names as text in LaTeX."""

from wekalike.terminal import printable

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


def latex_text(text: str) -> str:
    return printable(text).translate(_LATEX)
