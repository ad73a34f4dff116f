"""For schemes that tell just two classes apart."""

from collections.abc import Sequence

import numpy as np

from wekalike.plugin import CapabilityError, Floats, Header


def require_two_classes(scheme: str, header: Header) -> None:
    if len(header.classes) > 2:
        raise CapabilityError(
            f"{scheme} needs a class with two labels, and {header.class_attribute.name!r} has "
            f"{len(header.classes)}. Use MultiClassClassifier -W {scheme}."
        )


def among_seen(distribution: Floats, unseen: Sequence[int]) -> Floats:
    """If only one class had rows, it wins wherever the other would."""
    if len(unseen) == 1:
        distribution[distribution.argmax(axis=1) == unseen[0]] = np.arange(2) != unseen[0]
    return distribution
