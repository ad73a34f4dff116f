"""For the converters that open models which WEKA saved (docs/model-files.md)."""

from wekalike.store.java.conversion import converted, required_header
from wekalike.store.java.instances import attribute_of, dataset_of, header_of, row_of
from wekalike.store.java.stream import JavaObject

__all__ = [
    "JavaObject",
    "attribute_of",
    "converted",
    "dataset_of",
    "header_of",
    "required_header",
    "row_of",
]
