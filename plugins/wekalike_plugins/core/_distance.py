"""What the distance functions share."""

from typing import Annotated, ClassVar

from wekalike.plugin import RANGE, Header, Option, Scheme
from wekalike.plugin.options import range_indices


class DistanceFunction(Scheme):
    """Sums the differences of two rows, attribute by attribute.

    Labels differ by 0 or 1. A missing value is as far away as the attribute's range allows.
    """

    squares: ClassVar[bool]
    """Whether the distance is the root of a sum of squares, and not a plain sum."""

    unscaled: Annotated[bool, Option("-D", "Do not scale numbers to the range 0 to 1.")] = False
    attributes: Annotated[str, Option("-R", "The attributes to compare.", codec=RANGE)] = (
        "first-last"
    )
    invert: Annotated[bool, Option("-V", "Compare the attributes that -R leaves out.")] = False

    def compared_columns(self, header: Header) -> list[int]:
        """Ascending, and without the class."""
        chosen = set(range_indices(self.attributes, len(header.attributes), invert=self.invert))
        return [column for column in header.feature_indices if column in chosen]
