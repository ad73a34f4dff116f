"""The base of the features that are made from columns with a role."""

from typing import NamedTuple

from wekalike.arrays import Floats
from wekalike.data import Attribute, Dataset, Header
from wekalike.scheme.record import Record


class Features(Record):
    """A few attributes, and the columns of the raw data that they are computed from."""

    columns: tuple[int, ...]

    def cells(self, data: Dataset) -> Floats:
        """A row for each row of the data, which depends on that row alone."""
        raise NotImplementedError

    def validate(self, header: Header) -> None:
        """Raise `ValueError` for damage that a row of missing values would not show."""


class Made(NamedTuple):
    """Features that have just been learnt, with their cells for the training rows."""

    features: Features
    attributes: list[Attribute]
    cells: Floats
