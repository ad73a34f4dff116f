"""Wording that the readers share."""

from collections.abc import Sequence

from wekalike.errors import did_you_mean

_LONGEST_EXCERPT = 60
_MOST_LABELS_SHOWN = 8
_MOST_LABELS_SEARCHED = 1000


def located(name: str, line: int, message: str) -> str:
    return f"{name}, line {line}: {message}"


def excerpt(text: str) -> str:
    """The start of a text from a file, quoted and safe to show on a terminal."""
    return repr(text if len(text) <= _LONGEST_EXCERPT else f"{text[:_LONGEST_EXCERPT]}...")


def not_utf8(text: bytes) -> str:
    return (
        f"{excerpt(text.decode(errors='replace'))} is not UTF-8. "
        "Save the file as UTF-8, or name its encoding, as in --encoding latin-1."
    )


def not_a_number(text: str, attribute: str) -> str:
    return f"{excerpt(text)} is not a number, and attribute {excerpt(attribute)} is numeric."


def not_a_label(text: str, attribute: str, labels: Sequence[str]) -> str:
    shown = ", ".join(map(excerpt, labels[:_MOST_LABELS_SHOWN])) or "none"
    more = " and more" if len(labels) > _MOST_LABELS_SHOWN else ""
    hint = did_you_mean(text[:_LONGEST_EXCERPT], labels[:_MOST_LABELS_SEARCHED])
    return (
        f"{excerpt(text)} is not a label of attribute {excerpt(attribute)}, "
        f"which has {shown}{more}.{hint if hint.isprintable() else ''}"
    )


def about(attribute: str, error: Exception) -> str:
    return f"Attribute {excerpt(attribute)}: {error}"
