"""Finding the WEKA calls in a script, without running it."""

import ast
import itertools
import re
import shlex
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wekalike.porting import python_script, text_script
from wekalike.porting.java_line import parse_java_line
from wekalike.porting.variables import UNKNOWN

_WEKA_CLASS = re.compile(r"weka\.(?!jar\b|sh$|log$)[a-zA-Z]*\.?\S+")
_PUNCTUATION = "();<>|&`"
_OTHER_LANGUAGES = (".pl", ".pm", ".php", ".rb", ".r", ".m")
_ONLY_SHOW = ("echo", "printf", "print", "grep", "sed")


class Call(NamedTuple):
    line: int
    launcher: list[str]
    """The words before the class: usually `java` and its flags."""
    words: list[str]

    @property
    def is_whole(self) -> bool:
        """Not so for a class that stands in a list, or is handed to a function."""
        starts_java = any(re.search("java|weka", word, re.IGNORECASE) for word in self.launcher)
        return starts_java or not {"-t", "-l", "-i"}.isdisjoint(self.words)


def find_calls(path: Path) -> list[Call]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    calls = (
        Call(number, launcher, words)
        for number, line in _command_lines(text, path)
        for launcher, words in _calls_in(line)
    )
    return list({(call.line, *call.words): call for call in calls}.values())


def _command_lines(text: str, path: Path) -> Iterator[tuple[int, str]]:
    first_line = text.partition("\n")[0]
    if path.suffix == ".py" or re.match(r"#!.*python", first_line):
        try:
            with warnings.catch_warnings(action="ignore"):
                return python_script.command_lines(ast.parse(text))
        except (SyntaxError, ValueError):  # Python 2 is read line by line.
            return text_script.command_lines(text, is_shell=False)
    is_other = path.suffix.lower() in _OTHER_LANGUAGES or re.match(r"#!.*(perl|ruby)", first_line)
    return text_script.command_lines(text, is_shell=not is_other)


def _calls_in(line: str) -> Iterator[tuple[list[str], list[str]]]:
    # A command substitution runs even inside quotes or behind `echo`.
    line = re.sub(r'"\$\((.*)\)"', r"$(\1)", line)
    for words in _simple_commands(line):
        if words[0].lstrip("@") in _ONLY_SHOW:
            continue
        start = _class_place(words)
        if start is not None:
            yield words[:start], words[start:]
            continue
        for word in words:
            if word != line and re.search(r"\bweka\.|\bjava\s", word) and " " in word:
                yield from _calls_in(word.rstrip(","))


def _class_place(words: list[str]) -> int | None:
    for place, word in enumerate(words):
        if _WEKA_CLASS.fullmatch(word) and words[place - 1 : place] != ["-W"]:
            return place
    for place, word in enumerate(words):
        if Path(word).name == "java":  # The class may be in a variable that we cannot follow.
            program = parse_java_line(words[place + 1 :]).program
            if len(program) > 1 and UNKNOWN.fullmatch(program[0]):
                return len(words) - len(program)
    return None


def _simple_commands(line: str) -> Iterator[list[str]]:
    """The words between pipes, separators and brackets, without redirections."""
    lexer = shlex.shlex(re.sub(r"\s\d>", " >", line), posix=True, punctuation_chars=_PUNCTUATION)
    lexer.whitespace_split = True
    tokens: list[str] = []
    try:
        for token in lexer:
            tokens.append(token)
    except ValueError:  # A quote runs on to a later line; what came before it still counts.
        tokens.append(lexer.token)
    for is_separator, group in itertools.groupby(_without_redirections(tokens), _is_separator):
        if not is_separator:
            yield list(group)


def _without_redirections(tokens: list[str]) -> Iterator[str]:
    remaining = iter(tokens)
    for token in remaining:
        if re.fullmatch(r"&?[<>]+&?", token):
            next(remaining, None)
        else:
            yield token


def _is_separator(token: str) -> bool:
    return bool(token) and not token.strip(_PUNCTUATION)
