"""The command lines in a shell script, makefile, batch file, or Perl, PHP or R program."""

import enum
import re
from collections.abc import Iterator

from wekalike.porting.variables import Variables, mark_batch_arguments, mark_references

_ASSIGNMENT = re.compile(
    r"\s*(?:(?:export|local|readonly|my|our|set)\s+)?[$@]?(\w+)\s*(?:[:?]?=|<-)\s*(.*?);?\s*", re.I
)
_LOOP = re.compile(r"\s*for\s+(\w+)\s+in\s+([^;]*)")
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*)"|'([^']*)'""")
_COMMENT = re.compile(r"\s*(#|//|::|@?rem\s|%\s)", re.I)
_RUNS_SOMETHING = re.compile(r"`|\$\((?!\w+\))|\b(qx|system|exec|shell_exec)\b")


class Language(enum.Enum):
    SHELL = enum.auto()
    MAKE = enum.auto()
    BATCH = enum.auto()
    OTHER = enum.auto()


def command_lines(text: str, language: Language) -> Iterator[tuple[int, str]]:
    """Each logical line that may run something, with its number and known variables filled in."""
    variables, is_shell = Variables(), language is not Language.OTHER
    for number, line in _logical_lines(text, language):
        if _COMMENT.match(line):
            continue
        if language is Language.BATCH:
            # In a batch file a backslash escapes only a quote.
            line = mark_batch_arguments(re.sub(r'\\(?!")', r"\\\\", line))
        assignment = _ASSIGNMENT.fullmatch(line)
        if assignment and _is_plain_value(assignment[2]):
            value = _marked(assignment[2], is_shell=is_shell)
            variables.assign(assignment[1], [_unquoted(value)])
            continue
        line = _marked(line, is_shell=is_shell)
        if loop := _LOOP.match(line):
            items = re.finditer(rf"{_QUOTED.pattern}|\S+", loop[2])
            variables.assign(loop[1], [_unquoted(item[0]) for item in items])
            line = line[loop.end() :]
        keeps_quotes = language is Language.SHELL and not re.search(r'\beval\s+[^"\s]', line)
        for expanded in variables.expand(line, keeps_quotes=keeps_quotes):
            yield number, expanded


def _logical_lines(text: str, language: Language) -> Iterator[tuple[int, str]]:
    continuations = ("^",) if language is Language.BATCH else ("\\", " ^")
    start, joined = 1, ""
    for number, line in enumerate([*text.splitlines(), ""], 1):
        if line.endswith(continuations):
            joined += line[:-1] + " "
        else:
            yield start, joined + line
            start, joined = number + 1, ""


def _is_plain_value(value: str) -> bool:
    """Not so in `result=$(java ...)`, nor in `CLASSPATH=weka.jar java ...`."""
    prefixes_a_command = re.match(r"\S+\s+(\S*/)?java\s", value) and not _QUOTED.fullmatch(value)
    return not (_RUNS_SOMETHING.search(value) or prefixes_a_command)


def _marked(line: str, *, is_shell: bool) -> str:
    line = mark_references(line, is_shell=is_shell)
    if is_shell:
        return line
    # Undo concatenation ("a" . $b . "c") and argument lists ("java", "-cp", $jar).
    line = re.sub(r"""(["'])\s*[.+]\s*(\S+?)\s*[.+]\s*\1""", r"\2", line)
    return re.sub(r"""(?<=["']),\s*(?=["'])|,\s+(?=["'])|(?<=["']),\s+""", " ", line)


def _unquoted(value: str) -> str:
    match = _QUOTED.fullmatch(value)
    if match is None:
        return value
    return match[2] if match[1] is None else match[1].replace('\\"', '"')
