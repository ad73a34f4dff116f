"""Java's regular expressions, translated to Python's."""

import functools
import re

from wekalike.plugin import OptionError
from wekalike.plugin.options import text_codec

_CLASSES = {
    "Lower": "a-z",
    "Upper": "A-Z",
    "Alpha": "a-zA-Z",
    "Digit": "0-9",
    "Alnum": "a-zA-Z0-9",
    "XDigit": "0-9a-fA-F",
    "Punct": r"!-/:-@\[-`{-\~",
    "Graph": r"!-\~",
    "Print": r" -\~",
    "Blank": r" \t",
    "Space": r"\s",
    "Cntrl": r"\x00-\x1f\x7f",
    "ASCII": r"\x00-\x7f",
}
_OUTSIDE_SETS = {r"\z": r"\Z", r"\Z": r"(?=\n?\Z)", "(?<": "(?P<"}
_QUOTED = re.compile(r"\\Q(.*?)(?:\\E|\Z)|\\.", re.DOTALL)
_PIECE = re.compile(
    r"\[(?P<set>\^?\]?(?:\\.|[^\]\\])*)\]|\\k<(?P<group>\w+)>|\\[pP]\{\w+\}|\\.|\(\?<(?![=!])",
    re.DOTALL,
)
_SET_PIECE = re.compile(r"\\p\{\w+\}|\\.|&&|[\[&|~]|(?<=-)-", re.DOTALL)
_REPLACEMENT_PIECE = re.compile(r"\\(.)|\$(\d+)|\$\{(\w+)\}|([\\$])", re.DOTALL)


@functools.lru_cache(maxsize=64)
def java_pattern(text: str) -> re.Pattern[str]:
    """Refuse what Python cannot match as Java would, such as a set within a set."""
    unquoted = _QUOTED.sub(
        lambda piece: piece[0] if piece[1] is None else re.escape(piece[1]), text
    )
    try:
        return re.compile(_PIECE.sub(_translated, unquoted), re.ASCII)
    except (re.error, ValueError, OverflowError, RecursionError) as error:
        reason = error.msg if isinstance(error, re.error) else "it is too large or too deep"
        raise OptionError(f"{text!r} cannot be used as a regular expression: {reason}.") from None


def replaced(text: str, pattern: str, replacement: str, *, everywhere: bool) -> str:
    """In the replacement, `$1` and `${name}` are groups, and a backslash quotes."""

    def expanded(match: re.Match[str]) -> str:
        try:
            return _REPLACEMENT_PIECE.sub(functools.partial(_inserted, match), replacement)
        except IndexError:
            raise OptionError(
                f"The replacement {replacement!r} has a $ that names no group of {pattern!r}, or "
                "ends in a backslash. Put a backslash before a plain $ or backslash."
            ) from None

    return java_pattern(pattern).sub(expanded, text, count=0 if everywhere else 1)


def _checked(text: str) -> str:
    java_pattern(text)
    return text


PATTERN = text_codec("REGEX", _checked)
WHOLE_TEXT = r"([\s\S]+)"


def _translated(piece: re.Match[str]) -> str:
    if piece["set"] is not None:
        return f"[{_SET_PIECE.sub(_in_set, piece['set'])}]"
    if piece["group"]:
        return f"(?P={piece['group']})"
    if piece[0].startswith((r"\p{", r"\P{")):
        return f"[{'^' * (piece[0][1] == 'P')}{_named_class(piece[0])}]"
    return _OUTSIDE_SETS.get(piece[0], piece[0])


def _in_set(piece: re.Match[str]) -> str:
    if piece[0] in ("[", "&&"):
        raise re.error(f"{piece[0]} within a set is not supported, unless a backslash precedes it")
    if piece[0].startswith(r"\p{"):
        return _named_class(piece[0])
    return piece[0] if piece[0].startswith("\\") else "\\" + piece[0]


def _named_class(piece: str) -> str:
    if piece[3:-1] not in _CLASSES:
        raise re.error(f"{piece} is not supported, but only {', '.join(_CLASSES)}")
    return _CLASSES[piece[3:-1]]


def _inserted(match: re.Match[str], piece: re.Match[str]) -> str:
    quoted, digits, name, _ = piece.groups()
    if quoted:
        return quoted
    if not digits:
        return match[name or -1] or ""
    # Further digits belong to the number only as long as there is such a group.
    size = 1
    while size < len(digits) and int(digits[: size + 1]) <= match.re.groups:
        size += 1
    return (match[int(digits[:size])] or "") + digits[size:]
