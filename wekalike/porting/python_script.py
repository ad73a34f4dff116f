"""The command lines that a Python program builds from lists and strings. Nothing is run."""

import ast
import itertools
import re
import shlex
from collections.abc import Iterator

from wekalike.porting.variables import Variables, unknown

_FIELD = re.compile(r"\{[^{}]*\}|%(?:\(\w+\))?[\d.]*[sdfr]")


def command_lines(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The text of each call's first argument, in source order, with known variables filled in."""
    variables = Variables()
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.Assign | ast.For | ast.Call))
    choices: dict[str, list[str]] = {}
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                variables.assign(name, [_text(value)])
                choices[name] = _items(value, choices)
            case ast.For(target=ast.Name(id=name), iter=items):
                variables.assign(name, _items(items, choices))
            case ast.Call(func=function, args=[argument, *_]) if not _only_shows(function):
                for line in variables.expand(_text(argument)):
                    yield node.lineno, line


def _only_shows(function: ast.expr) -> bool:
    name = ast.unparse(function).rpartition(".")[2]
    return name in ("print", "write", "info", "debug", "format", "join", "len")


def _items(node: ast.expr, choices: dict[str, list[str]]) -> list[str]:
    if isinstance(node, ast.List | ast.Tuple):
        return [_text(item) for item in node.elts]
    return choices.get(node.id, []) if isinstance(node, ast.Name) else []


def _text(node: ast.expr) -> str:
    """A string's text, or a list's words as a shell line."""
    match node:
        case ast.Constant(value=value):
            return str(value)
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return f" {' '.join(map(_word, items))} "
        case ast.JoinedStr(values=parts):
            return "".join(map(_text, parts))
        case ast.FormattedValue(value=inner) | ast.Starred(value=inner):
            return _text(inner)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _text(left) + _text(right)
        case ast.BinOp(left=template, op=ast.Mod(), right=values):
            return _filled(template, values.elts if isinstance(values, ast.Tuple) else [values])
        case ast.Call():
            return _call_text(node)
    return _unknown_value(node)


def _call_text(node: ast.Call) -> str:
    match node:
        case ast.Call(func=ast.Attribute(value=template, attr="format"), args=values):
            return _filled(template, values)
        case ast.Call(func=ast.Attribute(value=text, attr="split"), args=[]):
            return f" {_text(text)} "
        case ast.Call(func=ast.Attribute(attr="split" | "join") | ast.Name(id="str"), args=[inner]):
            return _text(inner)
    return _unknown_value(node)


def _unknown_value(node: ast.expr) -> str:
    """Named after the expression, so that `argv[1]` and `argv[2]` stay two variables."""
    return unknown("_".join(re.findall(r"\w+", ast.unparse(node))) or "value")


def _word(node: ast.expr) -> str:
    text = _text(node)
    # A name may stand for several words, and is filled in later.
    return text if isinstance(node, ast.Starred | ast.Name) else shlex.quote(text)


def _filled(template: ast.expr, values: list[ast.expr]) -> str:
    texts = itertools.chain(map(_text, values), itertools.repeat(unknown("value")))
    return _FIELD.sub(lambda _: next(texts), _text(template))
