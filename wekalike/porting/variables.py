"""A script's variables, as far as reading it can tell their values."""

import itertools
import re
import shlex
from collections.abc import Callable, Iterator

from wekalike.porting.quoting import quote_for_cmd

# These brackets enclose the name of a value that is not known. They survive repr() in messages.
_OPEN, _CLOSE = "\N{LEFT WHITE LENTICULAR BRACKET}", "\N{RIGHT WHITE LENTICULAR BRACKET}"
UNKNOWN = re.compile(f"{_OPEN}([^{_CLOSE}]*){_CLOSE}")

_REFERENCE = r"\$\{(\w+)[^{}]*\}|\$\((\w+)\)|\$(\w+|[@*<^])|%(\w+)%"
_ANYWHERE = re.compile(_REFERENCE)
_OUTSIDE_SINGLE_QUOTES = re.compile(rf"""{_REFERENCE}|"(?:[^"\\]|\\.)*"|'[^']*'""")
_BATCH_ARGUMENT = re.compile(r"%%~?([a-zA-Z])\b|%~?([\d*])")
_MOST_EXPANSIONS = 50
_LONGEST_VALUE = 10_000


def unknown(name: str) -> str:
    return f"{_OPEN}{name}{_CLOSE}"


def readable(text: str) -> str:
    return UNKNOWN.sub(r"${\1}", text)


def shell_word(word: str) -> str:
    """Quoted for a shell, in which only the script's own variables expand."""
    return _word(word, shlex.quote, lambda name: f'"${{{name}}}"')


def batch_word(word: str, script: str) -> str:
    """Quoted for a batch file, with each variable written as the script writes it."""

    def reference(name: str) -> str:
        if not name.isidentifier():
            return "%*" if name == "*" else f'"%~{name}"'
        return f'"%{name}%"' if f"%{name}%" in script else f'"%%~{name}"'

    return _word(word, lambda text: quote_for_cmd(text).replace("^%", "%%"), reference)


def _word(word: str, quote: Callable[[str], str], reference: Callable[[str], str]) -> str:
    texts, names = UNKNOWN.split(word)[::2], UNKNOWN.findall(word)
    references = (reference(name) if re.fullmatch(r"\w+|[@*]", name) else "VALUE" for name in names)
    quoted = (quote(text) if text else "" for text in texts)
    pieces = itertools.zip_longest(quoted, references, fillvalue="")
    return "".join(itertools.chain.from_iterable(pieces)) or quote("")


def mark_references(line: str, *, is_shell: bool) -> str:
    """Turn `$name` and its relatives into unknown values."""

    def mark(match: re.Match[str]) -> str:
        if match.lastindex:
            return unknown(match[match.lastindex])
        return _ANYWHERE.sub(mark, match[0]) if match[0].startswith('"') else match[0]

    return (_OUTSIDE_SINGLE_QUOTES if is_shell else _ANYWHERE).sub(mark, line)


def mark_batch_arguments(line: str) -> str:
    """Turn a batch file's `%1` and a loop's `%%f` into unknown values."""
    return _BATCH_ARGUMENT.sub(lambda match: unknown(match[1] or match[2]), line)


class Variables:
    """Each name has the value last assigned to it, or all the values that its loop runs over."""

    def __init__(self) -> None:
        self._values: dict[str, list[str]] = {}

    def assign(self, name: str, values: list[str]) -> None:
        expanded = (text for value in values for text in self.expand(value))
        self._values[name] = [text for text in expanded if len(text) < _LONGEST_VALUE]

    def expand(self, text: str, *, keeps_quotes: bool = False) -> Iterator[str]:
        """Fill in the variables that make up a call; those for files and numbers stay unknown.

        With `keeps_quotes`, a quote in a value is text, as it is when a shell expands a variable.
        """
        names = [name for name in dict.fromkeys(UNKNOWN.findall(text)) if self._matters(name, text)]
        choices = itertools.product(*(self._values[name] for name in names))
        for values in itertools.islice(choices, _MOST_EXPANSIONS):
            filled = text
            for name, value in zip(names, values, strict=True):
                escaped = re.sub(r'(["\\])', r"\\\1", value) if keeps_quotes else value
                filled = filled.replace(unknown(name), escaped)
            yield filled

    def _matters(self, name: str, text: str) -> bool:
        values = self._values.get(name, [])
        if any(
            re.search(r"\bweka\.(?!jar)|(^|[\s/])java\b|(^|\s)-[a-zA-Z]", value) for value in values
        ):
            return True
        in_class_name = rf"(\bweka\.(?!jar)[\w.]*|weka\.Run\s+\.?|-W\s+\.?){unknown(name)}"
        return bool(values and re.search(in_class_name, text))
