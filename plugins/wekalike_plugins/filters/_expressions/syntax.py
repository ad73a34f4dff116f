"""From the text of an expression to its steps, in postfix order."""

import functools
import re
from typing import Literal, NamedTuple

from wekalike.plugin import OptionError
from wekalike.plugin.options import did_you_mean, text_codec
from wekalike_plugins.filters._math_functions import MATH_CLASSES, OF_ONE, OF_TWO

MOST_NESTING = 100

_TOKEN = re.compile(
    r"""\d+(?:\.\d*)?|[A-Za-z_]\w*|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[<>]=?|\S""",
    re.ASCII | re.DOTALL,
)
_ESCAPES = dict(zip("bfnrt\"'\\", "\b\f\n\r\t\"'\\", strict=True))
_SYNONYMS = {"&": "and", "|": "or", "!": "not"}
_LOOSEST_FIRST = ("or", "and", "is", "=", "< <= > >= regexp", "+ -", "* /", "", "^")
_PRECEDENCE = {name: level for level, names in enumerate(_LOOSEST_FIRST) for name in names.split()}
_UNARY = _LOOSEST_FIRST.index("")
_OF_ONE = ("abs", "sqrt", "log", "exp", "sin", "cos", "tan", "rint", "floor", "ceil", "ismissing")
_OPERANDS = dict.fromkeys(_OF_ONE, 1) | {"pow": 2, "ifelse": 3}
_METHODS = {f"double{name}(double)": (name, 1) for name in OF_ONE} | {
    f"double{name}(double,double)": (name, 2) for name in OF_TWO
}


class Step(NamedTuple):
    kind: Literal["number", "truth", "text", "variable", "operation"]
    word: str
    operands: int = 0


@functools.lru_cache(maxsize=16)
def parse(expression: str) -> tuple[Step, ...]:
    parser = _Parser(expression)
    parser.operation(0)
    parser.expect("")
    return tuple(parser.steps)


def _checked(expression: str) -> str:
    parse(expression)
    return expression


EXPRESSION = text_codec("EXPRESSION", _checked)


class _Parser:
    """Precedence climbing. A chain such as a1+a2+a3 is a loop, so it may have any length."""

    def __init__(self, expression: str) -> None:
        self.steps: list[Step] = []
        self._tokens = [(token[0], token.start()) for token in _TOKEN.finditer(expression)]
        self._tokens.append(("", len(expression)))
        self._place = self._depth = 0

    def operation(self, loosest: int) -> None:
        if self._depth > MOST_NESTING:
            raise OptionError(f"the expression is nested more than {MOST_NESTING} levels deep")
        self._depth += 1
        self._operand()
        while (level := _PRECEDENCE.get(self._next, -1)) >= loosest:
            operator = self._take()
            self.operation(level if operator == "^" else level + 1)
            self.steps.append(Step("operation", operator, 2))
        self._depth -= 1

    def expect(self, token: str) -> None:
        if self._next != token:
            raise self._unexpected(repr(token) if token else "an operator")
        self._place += 1

    @property
    def _next(self) -> str:
        token = self._tokens[self._place][0]
        return _SYNONYMS.get(token, token)

    def _take(self) -> str:
        token = self._next
        self._place += 1
        return token

    def _operand(self) -> None:
        token = self._next
        if token in ("-", "+", "not"):
            self._take()
            self.operation(_UNARY)
            self.steps.append(Step("operation", token, 1))
        elif token == "(":
            self._take()
            self.operation(0)
            self.expect(")")
        elif token.startswith(("'", '"')):
            self.steps.append(Step("text", self._text()))
        elif token.isascii() and token[:1].isdigit():
            self.steps.append(Step("number", self._take()))
        elif token in ("true", "false"):
            self.steps.append(Step("truth", self._take()))
        elif token.isidentifier() and token not in _PRECEDENCE:
            self._take()
            if self._next == "(":
                self._call(token)
            else:
                self.steps.append(Step("variable", token))
        else:
            raise self._unexpected("a value")

    def _call(self, name: str) -> None:
        self.expect("(")
        if name == "java":
            name, operands = self._method()
        elif name in _OPERANDS:
            operands = _OPERANDS[name]
        else:
            raise OptionError(f"there is no function {name}.{did_you_mean(name, _OPERANDS)}")
        for operand in range(operands):
            self.operation(0)
            self.expect("," if operand < operands - 1 else ")")
        if name == "ismissing" and self.steps[-1].kind != "variable":
            raise OptionError("ismissing takes a variable, as in ismissing(a1)")
        self.steps.append(Step("operation", name, operands))

    def _method(self) -> tuple[str, int]:
        owner = self._text()
        self.expect(",")
        signature = "".join(self._text().split())
        if owner not in MATH_CLASSES or signature not in _METHODS:
            raise OptionError(
                "java() can call only the methods of java.lang.Math on real numbers, as in "
                "java('java.lang.Math', 'double max(double,double)', a1, a2)"
            )
        self.expect(",")
        return _METHODS[signature]

    def _text(self) -> str:
        if len(self._next) < 2 or not self._next.startswith(("'", '"')):
            raise self._unexpected("a text with its closing quote")
        try:
            return re.sub(r"(?s)\\(.)", lambda escape: _ESCAPES[escape[1]], self._take()[1:-1])
        except KeyError as error:
            raise OptionError(
                f"a text cannot hold \\{error.args[0]}; write two backslashes for one"
            ) from None

    def _unexpected(self, wanted: str) -> OptionError:
        token, start = self._tokens[self._place]
        found = f"has {token!r} at character {start + 1}" if token else "ends"
        return OptionError(f"the expression {found}, where {wanted} should be")
