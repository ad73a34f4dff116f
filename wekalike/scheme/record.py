"""Frozen results: what training returns and a model file holds."""

import dataclasses
from typing import Any, ClassVar, dataclass_transform

import numpy as np

from wekalike.arrays import read_only
from wekalike.scheme.names import module_of, owner_of

RECORD_TYPES: dict[str, type["Record"]] = {}
"""Every record class by `stored_name`. Loading looks here, so a file cannot name a module."""


@dataclass_transform(kw_only_default=True, frozen_default=True, eq_default=False)
class Record:
    """Each subclass is a frozen, keyword-only dataclass that can be saved without pickle.

    Fields hold arrays, numbers, strings, None, tuples, headers, data sets, schemes and other
    records. Arrays become read-only. The names of the class and its fields are the file format, so
    a class that is renamed keeps its old name there: `class Tree(Record, stored_as="OldTree")`.
    """

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]
    _stored_name: ClassVar[str]

    def __init_subclass__(cls, stored_as: str | None = None) -> None:
        dataclasses.dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)
        cls._stored_name = name = f"{owner_of(cls)}.{stored_as or cls.__name__}"
        # A notebook or a reloaded plugin may define the same class again.
        if name in RECORD_TYPES and _place(RECORD_TYPES[name]) != _place(cls):
            raise TypeError(
                f"{_place(cls)} and {_place(RECORD_TYPES[name])} would both be saved as {name}. "
                f'Rename the newer one, or write: class {cls.__name__}(..., stored_as="OtherName")'
            )
        RECORD_TYPES[name] = cls

    def __post_init__(self) -> None:
        for name, value in self.__dict__.items():
            if isinstance(value, np.ndarray):
                self.__dict__[name] = read_only(value)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the fields, and nothing that a `cached_property` derived from them."""
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    @classmethod
    def stored_name(cls) -> str:
        """The top package and the class name, so that a class can move between modules."""
        return cls._stored_name


def _place(cls: type) -> str:
    return f"{module_of(cls)}.{cls.__qualname__}"
