"""For schemes that tell just two classes apart."""

from wekalike.plugin import CapabilityError, Header


def require_two_classes(scheme: str, header: Header) -> None:
    if len(header.classes) > 2:
        raise CapabilityError(
            f"{scheme} needs a class with two labels, and {header.class_attribute.name!r} has "
            f"{len(header.classes)}. Use MultiClassClassifier -W {scheme}."
        )
