"""Attributes, headers and data sets."""

from wekalike.data.dataset import Dataset
from wekalike.data.header import Attribute, Header, Kind
from wekalike.data.sparse import SparseCells
from wekalike.data.table import Table

__all__ = ["Attribute", "Dataset", "Header", "Kind", "SparseCells", "Table"]
