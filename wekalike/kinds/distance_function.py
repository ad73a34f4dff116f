"""Distance functions, which say how far two rows lie apart."""

from typing import Annotated

import numpy as np

from wekalike.arrays import Floats
from wekalike.checks.check import Check, expect
from wekalike.checks.matrices import MATRIX_CHECKS, rounding_noise, square_matrix
from wekalike.data import Header
from wekalike.options.codecs import RANGE
from wekalike.options.option import Option
from wekalike.options.ranges import range_indices
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import SchemeKind


class DistanceFunction(Scheme):
    """A distance of two rows, for a neighbour search's `-A`. Only `matrix` must be written."""

    unscaled: Annotated[bool, Option("-D", "Do not scale numbers to the range 0 to 1.")] = False
    attributes: Annotated[str, Option("-R", "The attributes to compare.", codec=RANGE)] = (
        "first-last"
    )
    invert: Annotated[bool, Option("-V", "Compare the attributes that -R leaves out.")] = False

    def matrix(self, x: Floats, z: Floats) -> Floats:
        """The distance from each row of `x` to each row of `z`, shaped (len(x), len(z)).

        The rows hold the compared attributes, with labels as indicator columns and a missing value
        as the training mean. Unless `unscaled`, each column of the training rows runs from 0 to 1.
        """
        raise NotImplementedError(f"{type(self).__name__} must define matrix(x, z).")

    def compared_columns(self, header: Header) -> list[int]:
        """Ascending, and without the class."""
        chosen = set(range_indices(self.attributes, header.names, invert=self.invert))
        return [column for column in header.feature_indices if column in chosen]


def _is_never_negative(distance: DistanceFunction) -> None:
    least = square_matrix(distance).min()
    expect(least >= 0, f"matrix returns the distance {least:.3g}")


def _is_zero_for_equal_rows(distance: DistanceFunction) -> None:
    whole = square_matrix(distance)
    most = np.abs(whole.diagonal()).max()
    expect(most <= rounding_noise(whole), f"a row lies at {most:.3g} from itself")
    expect(whole.any(), "all rows lie at 0 from each other")


class DistanceKind(SchemeKind):
    base = DistanceFunction
    namespace = "distances"

    def checks(self) -> list[Check]:
        return [
            *MATRIX_CHECKS,
            Check("not negative", _is_never_negative, "Clip a rounding error at 0."),
            Check("identity", _is_zero_for_equal_rows, "Return a distance, not a similarity."),
        ]
