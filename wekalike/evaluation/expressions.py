"""Arithmetic over a row's attributes, such as `a2*2`, for the cells of a cost matrix."""

import ast
import re

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset
from wekalike.errors import DataError

_OPERATORS: dict[type, np.ufunc] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}
_FUNCTIONS = ("abs", "sqrt", "log", "exp", "sin", "cos", "tan", "rint", "floor", "ceil")
_MAX_LENGTH = 200


def evaluate_expression(text: str, data: Dataset) -> Floats:
    """The value for each row. The text is only parsed, never run."""
    try:
        if len(text) > _MAX_LENGTH:
            raise SyntaxError
        with np.errstate(all="ignore"):
            return _value(ast.parse(text.replace("^", "**"), mode="eval").body, data)
    except (SyntaxError, ValueError):
        raise DataError(
            f"The cost {text[:_MAX_LENGTH]!r} is neither a number nor arithmetic over the "
            f"attributes a1 to a{len(data.header.attributes)}."
        ) from None


def _value(node: ast.expr, data: Dataset) -> Floats:
    result: Floats
    match node:
        case ast.Constant(value=int() | float() as number):
            result = np.full(len(data), float(number))
        case ast.Name(id=name) if re.fullmatch(r"[aA][1-9]\d*", name):
            if int(name[1:]) > len(data.header.attributes):
                raise SyntaxError
            result = data.column(int(name[1:]) - 1)
        case ast.UnaryOp(op=operator, operand=operand) if type(operator) in _OPERATORS:
            result = _OPERATORS[type(operator)](_value(operand, data))
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _OPERATORS:
            result = _OPERATORS[type(operator)](_value(left, data), _value(right, data))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in _FUNCTIONS:
            result = getattr(np, name)(_value(argument, data))
        case _:
            raise SyntaxError
    return result
