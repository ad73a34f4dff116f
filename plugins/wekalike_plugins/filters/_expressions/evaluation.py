"""Working out an expression for all rows at once."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from wekalike.plugin import Array, Dataset, Header, Kind, OptionError
from wekalike_plugins.filters._expressions.syntax import Step, parse
from wekalike_plugins.filters._math_functions import OF_ONE, OF_TWO, power
from wekalike_plugins.filters._patterns import java_pattern

NUMBER, TRUTH, TEXT = "a number", "a truth value", "a text"

_ATTRIBUTE = re.compile(r"(?:a|A|ATT)(\d{1,9})")
_ON_NUMBERS: dict[tuple[str, int], Callable[..., Array]] = {
    ("-", 1): np.negative,
    ("+", 1): np.positive,
    ("+", 2): np.add,
    ("-", 2): np.subtract,
    ("*", 2): np.multiply,
    ("/", 2): np.divide,
    ("^", 2): power,
    ("<", 2): np.less,
    ("<=", 2): np.less_equal,
    (">", 2): np.greater,
    (">=", 2): np.greater_equal,
    ("=", 2): np.equal,
    **{(name, 1): function for name, function in OF_ONE.items()},
    **{(name, 2): function for name, function in OF_TWO.items()},
}
_ON_TEXTS: dict[str, Callable[[str, str], Any]] = {
    "+": operator.add,
    "is": operator.eq,
    "regexp": lambda text, pattern: bool(java_pattern(pattern).fullmatch(text)),
}


class Value(NamedTuple):
    """Arrays that broadcast to the shape of the result. An attribute is a table of one column."""

    cells: Array
    """Numbers, truth values, or indices into `texts`."""
    read_missing: Array = np.array(False)
    """Where a missing value went into it."""
    texts: tuple[str, ...] | None = None

    @property
    def type(self) -> str:
        return TEXT if self.texts is not None else TRUTH if self.cells.dtype == bool else NUMBER


def evaluate(
    expression: str, data: Dataset, wanted: str, variables: Mapping[str, Value] | None = None
) -> Value:
    """Types are checked on the way, so data without rows tests an expression against a header."""
    stack: list[Value] = []
    with np.errstate(all="ignore"):
        for step in parse(expression):
            if step.kind == "operation":
                stack[-step.operands :] = [_operate(step.word, *stack[-step.operands :])]
            else:
                stack.append(_leaf(step, data, variables or {}))
    if stack[0].type != wanted:
        raise OptionError(f"The expression must give {wanted}, but it gives {stack[0].type}.")
    return stack[0]


def variable_names(expression: str) -> set[str]:
    return {step.word for step in parse(expression) if step.kind == "variable"}


def column_of(variable: str, header: Header) -> int:
    if variable == "CLASS":
        if header.class_index is None:
            raise OptionError("The expression reads CLASS, and there is none. Choose one with -c.")
        return header.class_index
    count, match = len(header.attributes), _ATTRIBUTE.fullmatch(variable)
    if not match or not 1 <= int(match[1]) <= count:
        named = variable in header.names
        hint = f" {variable!r} is a{header.index_of(variable) + 1}." if named else ""
        raise OptionError(
            f"The expression has no variable {variable}: the attributes are a1 to a{count}.{hint}"
        )
    return int(match[1]) - 1


def _leaf(step: Step, data: Dataset, variables: Mapping[str, Value]) -> Value:
    if step.kind == "text":
        return Value(np.array([[0]]), texts=(step.word,))
    if step.kind != "variable":
        return Value(
            np.array([[step.word == "true" if step.kind == "truth" else float(step.word)]])
        )
    if step.word in variables:
        return variables[step.word]
    column = column_of(step.word, data.header)
    attribute, cells = data.header.attributes[column], data.column(column)[:, None]
    if attribute.kind is Kind.RELATIONAL:
        raise OptionError(f"An expression cannot read the relational {attribute.name!r}.")
    if attribute.is_numeric:
        return Value(cells, np.isnan(cells))
    texts = attribute.labels if attribute.is_nominal else data.pools.get(column, ())
    return Value(np.fmin(cells, len(texts)).astype(np.intp), np.isnan(cells), (*texts, ""))


def _operate(name: str, *operands: Value) -> Value:
    types, first, last = {each.type for each in operands}, operands[0], operands[-1]
    if name == "ismissing":
        return Value(first.read_missing)
    if name == "ifelse" and first.type == TRUTH and operands[1].type == last.type:
        return _choose(*operands)
    if types == {TRUTH} and name == "not":
        return Value(~first.cells, first.read_missing)
    if types == {TRUTH} and name in ("and", "or"):
        decided = Value(first.cells)
        return _choose(first, last, decided) if name == "and" else _choose(first, decided, last)
    read_missing = first.read_missing | last.read_missing
    if types == {NUMBER} and (function := _ON_NUMBERS.get((name, len(operands)))):
        return Value(function(*(each.cells for each in operands)), read_missing)
    if types == {TEXT} and len(operands) == 2 and name in _ON_TEXTS:
        return _on_texts(name, first, last)._replace(read_missing=read_missing)
    hint = " Compare texts with 'is', and numbers with '='." * (name in ("=", "is"))
    given = " and ".join(each.type for each in operands)
    raise OptionError(f"In the expression, {name!r} cannot take {given}.{hint}")


def _choose(test: Value, if_so: Value, if_not: Value) -> Value:
    """Only the branch that is taken counts as read."""
    in_branch = np.where(test.cells, if_so.read_missing, if_not.read_missing)
    texts, others = if_so.texts, if_not.cells
    if texts is not None:
        texts, others = texts + (if_not.texts or ()), others + len(texts)
    return Value(np.where(test.cells, if_so.cells, others), test.read_missing | in_branch, texts)


def _on_texts(name: str, left: Value, right: Value) -> Value:
    """Each distinct pair of texts is worked out once."""
    lefts, rights = left.texts or (), right.texts or ()
    keys = left.cells * len(rights) + right.cells
    pairs, places = np.unique(keys, return_inverse=True)
    indices = (divmod(pair, len(rights)) for pair in pairs.tolist())
    results = [_ON_TEXTS[name](lefts[first], rights[second]) for first, second in indices]
    if name == "+":
        return Value(places, texts=tuple(results))
    return Value(np.array(results, dtype=bool)[places])
