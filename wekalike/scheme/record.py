"""Frozen results: what training returns and a model file holds."""

import dataclasses
from typing import Any, ClassVar, dataclass_transform

import numpy as np

from wekalike.arrays import read_only
from wekalike.scheme.names import owner_of

RECORD_TYPES: dict[str, type["Record"]] = {}
"""Every record class by `stored_name`. Loading looks here, so a file cannot name a module."""


@dataclass_transform(kw_only_default=True, frozen_default=True, eq_default=False)
class Record:
    """Each subclass is a frozen, keyword-only dataclass that can be saved without pickle.

    Fields hold arrays, numbers, strings, None, tuples, headers, data sets, schemes and other
    records. Arrays become read-only. The names of the class and its fields are the file format.
    """

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)
        RECORD_TYPES[cls.stored_name()] = cls

    def __post_init__(self) -> None:
        for name, value in self.__dict__.items():
            if isinstance(value, np.ndarray):
                self.__dict__[name] = read_only(value)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    @classmethod
    def stored_name(cls) -> str:
        """The top package and the class name, so that a class can move between modules."""
        return f"{owner_of(cls)}.{cls.__name__}"
