"""Checking what a file put into a record against the record's annotations."""

import dataclasses
import functools
import types
import typing
from typing import Any, Literal

import numpy as np

from wekalike.scheme.names import BUILT_IN_PACKAGE, owner_of


def check_field_types(instance: Any) -> None:
    cls: type = type(instance)
    for name, expected in _field_types(cls).items():
        if not _conforms(getattr(instance, name), expected):
            raise TypeError(f"{type(instance).__name__}.{name} has the wrong type")


@functools.cache
def _field_types(cls: type) -> dict[str, Any]:
    # Python does not hold other authors to their annotations, so their saved models might not be.
    if owner_of(cls) not in ("wekalike", BUILT_IN_PACKAGE):
        return {}
    hints = typing.get_type_hints(cls)
    return {field.name: hints[field.name] for field in dataclasses.fields(cls)}


def _conforms(value: object, expected: Any) -> bool:
    origin, arguments = typing.get_origin(expected), typing.get_args(expected)
    if origin in (typing.Union, types.UnionType):
        return any(_conforms(value, choice) for choice in arguments)
    if origin is Literal:
        return value in arguments
    if origin is np.ndarray:
        [element] = typing.get_args(arguments[1])
        return isinstance(value, np.ndarray) and (
            element is Any or np.issubdtype(value.dtype, element)
        )
    if origin is tuple:
        return isinstance(value, tuple) and _items_conform(value, arguments)
    if isinstance(value, bool) and expected in (int, float):
        return False  # NumPy would take it for a mask, and not for an index.
    if expected is float:
        return isinstance(value, int | float)
    return expected is Any or isinstance(value, origin or expected)


def _items_conform(items: tuple[object, ...], expected: tuple[Any, ...]) -> bool:
    if expected[-1] is Ellipsis:
        return all(_conforms(item, expected[0]) for item in items)
    return len(items) == len(expected) and all(map(_conforms, items, expected))
