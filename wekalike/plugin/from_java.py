"""Helpers for the converters that open models which WEKA saved."""

from wekalike.store.java.conversion import (
    base_scheme,
    converted,
    converted_members,
    options_of,
    required_header,
)
from wekalike.store.java.instances import attribute_of, dataset_of, header_of
from wekalike.store.java.stream import JavaObject

__all__ = [
    "JavaObject",
    "attribute_of",
    "base_scheme",
    "converted",
    "converted_members",
    "dataset_of",
    "header_of",
    "options_of",
    "required_header",
]
