"""scikit-learn estimators as option values: `SVC(C=10, kernel='linear')`.

The text looks like Python and is never evaluated. Reading it imports nothing, and building it
calls nothing but the constructors of scikit-learn's own estimators.
"""

import ast
import functools
import inspect
import math
import threading
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from wekalike.plugin import OptionError
from wekalike.plugin.options import Codec, did_you_mean

_LONGEST_TEXT = 10_000
_DEEPEST = 32
_NUMBER_NAMES = {"inf": math.inf, "nan": math.nan}
_CACHE = "memory"
_NO_CACHE = f"an option string cannot set {_CACHE}, because that cache is read with pickle"
_EXAMPLE = "as in RandomForestClassifier(n_estimators=50)"
_LISTING = threading.Lock()


@dataclass(frozen=True)
class Recipe:
    """An unfitted estimator. Two are equal if their texts are."""

    text: str
    given: Any = field(default=None, compare=False)
    """The caller's own estimator, kept only if the text cannot rebuild it."""

    def __repr__(self) -> str:
        return self.text

    def build(self) -> Any:
        """A new estimator, which the caller may change and fit."""
        if self.given is None:
            try:
                return _build(_syntax(self.text))
            except TypeError as error:
                raise OptionError(f"{self.text} cannot be built: {error}.") from None
        from sklearn.base import clone

        return clone(self.given)


def _read(text: str) -> Recipe:
    return Recipe(ast.unparse(_syntax(text)))


def _convert(value: Any) -> Recipe:
    if isinstance(value, Recipe):
        return value
    if isinstance(value, str):
        return _read(value)
    if not _is_estimator(value):
        raise OptionError(f"{value!r} is not a scikit-learn estimator")
    text = _text_of(value)
    try:
        return _read(text)
    except OptionError:
        from sklearn.base import clone

        return Recipe(text, clone(value))


ESTIMATOR = Codec("ESTIMATOR", _read, _convert)


def _syntax(text: str) -> ast.expr:
    if len(text) > _LONGEST_TEXT:
        raise OptionError(f"an estimator's text may have {_LONGEST_TEXT:,} characters at most")
    try:
        tree = ast.parse(text.strip(), mode="eval").body
        if isinstance(tree, ast.Name):
            tree = ast.Call(tree, [], [])
        if not isinstance(tree, ast.Call):
            raise OptionError(f"{text!r} is not an estimator, {_EXAMPLE}")
        _check(tree, depth=0)
    except (SyntaxError, RecursionError, MemoryError):
        raise OptionError(f"{text!r} is not an estimator, {_EXAMPLE}") from None
    return tree


def _check(node: ast.expr | None, depth: int) -> None:
    parts: list[ast.expr | None]
    match node:
        case _ if depth > _DEEPEST:
            raise OptionError(f"its values are nested more than {_DEEPEST} deep")
        case ast.Constant(str(name)) if name.rpartition("__")[2] == _CACHE:  # In a search grid.
            raise OptionError(_NO_CACHE)
        case ast.Call(keywords=keywords) if any(each.arg == _CACHE for each in keywords):
            raise OptionError(_NO_CACHE)
        case ast.Constant() | ast.Name(id="inf" | "nan"):
            parts = []
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float()) | ast.Name(id="inf")):
            parts = []
        case ast.List(elements) | ast.Tuple(elements):
            parts = [*elements]
        case ast.Dict(keys, values):
            parts = [*keys, *values]
        case ast.Call(ast.Name(), arguments, keywords) if all(each.arg for each in keywords):
            parts = [*arguments, *(each.value for each in keywords)]
        case _:
            raise OptionError(
                f"{ast.unparse(node) if node else '**'} is not allowed. Write an estimator's bare "
                f"name, with numbers, quoted texts, lists or other estimators, {_EXAMPLE}"
            )
    for part in parts:
        _check(part, depth + 1)


def _build(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return _NUMBER_NAMES[name]
        case ast.UnaryOp(_, operand):
            return -_build(operand)
        case ast.List(elements):
            return [_build(element) for element in elements]
        case ast.Tuple(elements):
            return tuple(_build(element) for element in elements)
        case ast.Dict(keys, values):
            return dict(zip(map(_build, keys), map(_build, values), strict=True))
        case ast.Call(ast.Name(name), arguments, keywords):
            settings = {str(each.arg): _build(each.value) for each in keywords}
            return _construct(name, [_build(argument) for argument in arguments], settings)


def _construct(name: str, arguments: list[Any], settings: dict[str, Any]) -> Any:
    known = _estimator_classes()
    if name not in known:
        raise OptionError(f"scikit-learn has no estimator named {name}.{did_you_mean(name, known)}")
    return known[name](*arguments, **settings)


def _estimator_classes() -> dict[str, Any]:
    # The listing imports all of scikit-learn, and fails if two folds start it at once.
    with _LISTING:
        return _listed_estimators()


@functools.cache
def _listed_estimators() -> dict[str, Any]:
    try:
        from sklearn.utils import all_estimators
    except ImportError:
        raise OptionError("ScikitLearn needs scikit-learn: pip install scikit-learn.") from None
    return dict(all_estimators())


def _is_estimator(value: Any) -> bool:
    return not isinstance(value, type) and hasattr(value, "get_params") and hasattr(value, "fit")


def _text_of(value: Any) -> str:
    """What cannot be written goes between angle brackets, so that the text does not parse."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if value is None or type(value) in (bool, int, float, str):
        return repr(value)
    if type(value) is list:
        return f"[{', '.join(map(_text_of, value))}]"
    if type(value) is tuple:
        return f"({''.join(f'{_text_of(item)}, ' for item in value)})"
    if type(value) is dict:
        items = (f"{_text_of(key)}: {_text_of(item)}" for key, item in value.items())
        return f"{{{', '.join(items)}}}"
    if _is_estimator(value) and _estimator_classes().get(type(value).__name__) is type(value):
        return f"{type(value).__name__}({', '.join(_changed_settings(value))})"
    return f"<{' '.join(repr(value).strip('<>').split())}>"


def _changed_settings(estimator: Any) -> list[str]:
    defaults = inspect.signature(type(estimator)).parameters
    texts = {name: _text_of(value) for name, value in estimator.get_params(deep=False).items()}
    return [
        f"{name}={text}" for name, text in texts.items() if text != _text_of(defaults[name].default)
    ]
