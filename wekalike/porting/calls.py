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
from wekalike.porting.text_script import Language
from wekalike.porting.variables import UNKNOWN

BATCH_ENDINGS = (".bat", ".cmd")
_WEKA_CLASS = re.compile(r"weka\.(?!jar\b|sh$|log$)[a-zA-Z]*\.?\S+")
_PUNCTUATION = "();<>|&`"
_OTHER_LANGUAGES = (".pl", ".pm", ".php", ".rb", ".r", ".m")
_LANGUAGES = {
    **dict.fromkeys(BATCH_ENDINGS, Language.BATCH),
    **dict.fromkeys([".mk", ".make", "makefile", "gnumakefile"], Language.MAKE),
}
_PATH = re.compile(r"""^[^#\n]*?(?<![\w$%{.-])PATH["'\]} ]*:?= *["']?([^\s"']*)""", re.MULTILINE)
_APPENDS = re.compile(r"\$[{(]?PATH|%PATH%")
_ONLY_SHOW = ("echo", "printf", "print", "grep", "sed")


class Call(NamedTuple):
    line: int
    launcher: list[str]
    """The words before the class: usually `java` and its flags."""
    words: list[str]
    search_path: str | None = None
    """What the script has set PATH to by then, if anything."""

    @property
    def is_whole(self) -> bool:
        """Not so for a class that stands in a list, or is handed to a function."""
        starts_java = any(re.search("java|weka", word, re.IGNORECASE) for word in self.launcher)
        return starts_java or not {"-t", "-l", "-i"}.isdisjoint(self.words)


def find_calls(text: str, path: Path) -> list[Call]:
    settings = [(text.count("\n", 0, each.start()) + 1, each[1]) for each in _PATH.finditer(text)]

    def search_path(line: int) -> str | None:
        earlier = [value for number, value in settings if number <= line]
        return next((each for each in earlier if not _APPENDS.match(each)), None)

    calls = (
        Call(number, launcher, words, search_path(number))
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
            return text_script.command_lines(text, Language.OTHER)
    is_other = path.suffix.lower() in _OTHER_LANGUAGES or re.match(r"#!.*(perl|ruby)", first_line)
    ending = (path.suffix or path.name).lower()
    language = Language.OTHER if is_other else _LANGUAGES.get(ending, Language.SHELL)
    return text_script.command_lines(text, language)


def _calls_in(line: str) -> Iterator[tuple[list[str], list[str]]]:
    # A command substitution runs even inside quotes or behind `echo`.
    line = re.sub(r'"\$\((.*)\)"', r"$(\1)", line)
    for words in _simple_commands(line):
        if words[0].lstrip("@") in _ONLY_SHOW:
            continue
        start = _class_place(words)
        if start is not None:
            launcher, call = words[:start], words[start:]
            is_debians = launcher[-1:] == ["-c"] and call[1:2] == ["--"]
            yield launcher, [call[0], *call[1 + is_debians :]]
            continue
        for place, word in enumerate(words):
            if word != line and re.search(r"\bweka\.|\bjava\s", word) and " " in word:
                for launcher, call in _calls_in(word.rstrip(",")):
                    yield [*words[:place], *launcher], call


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
