"""What data a scheme can handle, and the refusal of any other."""

import enum

import numpy as np

from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.errors import CapabilityError
from wekalike.java.numbers import parse_double


class Handles(enum.Flag):
    NUMERIC_ATTRIBUTES = enum.auto()
    NOMINAL_ATTRIBUTES = enum.auto()
    DATE_ATTRIBUTES = enum.auto()
    STRING_ATTRIBUTES = enum.auto()
    RELATIONAL_ATTRIBUTES = enum.auto()
    MISSING_VALUES = enum.auto()
    NOMINAL_CLASS = enum.auto()
    ONE_LABEL_CLASS = enum.auto()
    NUMERIC_CLASS = enum.auto()
    DATE_CLASS = enum.auto()
    WEIGHTS = enum.auto()
    ATTRIBUTE_WEIGHTS = enum.auto()
    UNLABELLED_ROWS = enum.auto()
    """Rows with a missing class reach `train`. Without this they are dropped first."""

    TABULAR = NUMERIC_ATTRIBUTES | NOMINAL_ATTRIBUTES | DATE_ATTRIBUTES | MISSING_VALUES
    ANY_ATTRIBUTES = TABULAR | STRING_ATTRIBUTES | RELATIONAL_ATTRIBUTES
    ANY_CLASS = NOMINAL_CLASS | NUMERIC_CLASS | DATE_CLASS


WAIVABLE = Handles.WEIGHTS | Handles.ATTRIBUTE_WEIGHTS | Handles.ONE_LABEL_CLASS
"""The `Handles` that -do-not-check-capabilities grants. Kernels rely on the other checks."""

_FEATURE_NEEDS = {
    Kind.NUMERIC: (Handles.NUMERIC_ATTRIBUTES, "Discretize it"),
    Kind.NOMINAL: (Handles.NOMINAL_ATTRIBUTES, "Convert it with NominalToBinary"),
    Kind.DATE: (Handles.DATE_ATTRIBUTES, "Drop it with the Remove filter"),
    Kind.STRING: (
        Handles.STRING_ATTRIBUTES,
        "Drop it with the Remove filter, or convert it with StringToNominal or StringToWordVector",
    ),
    Kind.RELATIONAL: (Handles.RELATIONAL_ATTRIBUTES, "Drop it with the Remove filter"),
}
_CLASS_NEEDS = {
    Kind.NOMINAL: Handles.NOMINAL_CLASS,
    Kind.NUMERIC: Handles.NUMERIC_CLASS,
    Kind.DATE: Handles.DATE_CLASS,
}
_CLASS_CURES = {
    Kind.NUMERIC: ", or turn its numbers into labels with the NumericToNominal filter",
    Kind.STRING: ", or turn it into labels with the StringToNominal filter",
}


def check_features(name: str, handles: Handles, header: Header) -> None:
    """Refuse an attribute of a kind that `handles` lacks, in the name of a scheme."""
    refused = {kind for kind in header.feature_kinds if _FEATURE_NEEDS[kind][0] not in handles}
    if refused:
        attribute = next(feature for feature in header.features if feature.kind in refused)
        raise CapabilityError(
            f"{name} cannot handle the {attribute.kind.value} attribute {attribute.name!r}. "
            f"{_FEATURE_NEEDS[attribute.kind][1]}.{_why_not_numeric(attribute)}"
        )
    if Handles.ATTRIBUTE_WEIGHTS not in handles and header.has_feature_weights:
        attribute = next(feature for feature in header.features if feature.weight != 1)
        raise CapabilityError(
            f"{name} cannot use the weight of attribute {attribute.name!r}. Remove it from the "
            "header, or ignore it with -do-not-check-capabilities."
        )


def check_class(name: str, handles: Handles, header: Header) -> None:
    attribute = header.class_attribute
    if attribute.kind not in _CLASS_NEEDS or _CLASS_NEEDS[attribute.kind] not in handles:
        raise CapabilityError(
            f"{name} cannot handle the {attribute.kind.value} class {attribute.name!r}. "
            f"Choose another class with -c{_CLASS_CURES.get(attribute.kind, '')}."
            f"{_why_not_numeric(attribute)}"
        )
    fewest_labels = 1 if Handles.ONE_LABEL_CLASS in handles else 2
    if attribute.is_nominal and len(attribute.labels) < fewest_labels:
        raise CapabilityError(
            f"{name} needs a class with two or more labels, and {attribute.name!r} has "
            f"{len(attribute.labels)}. Choose another class with -c."
        )


def _why_not_numeric(attribute: Attribute) -> str:
    """A sentence, with a leading space, if a few words are all that makes it nominal; or ""."""
    words = [label for label in attribute.labels if parse_double(label) is None]
    if not 0 < 2 * len(words) < len(attribute.labels):
        return ""
    return f" If it should be numeric, correct {words[0][:60]!r}, which is not a number."


def check_rows(name: str, handles: Handles, data: Dataset) -> None:
    """Refuse weights or missing values that `handles` lacks, in the name of a scheme."""
    if Handles.WEIGHTS not in handles and (data.weights != 1).any():
        raise CapabilityError(
            f"{name} cannot use row weights. Remove them. A classifier can instead be wrapped in "
            "FilteredClassifier or Bagging, which resample by weight."
        )
    if Handles.MISSING_VALUES not in handles:
        cells = data.cells
        if isinstance(cells, SparseCells):
            columns = np.unique(cells.columns[np.isnan(cells.values)]).tolist()
        else:
            columns = np.flatnonzero(np.isnan(cells).any(axis=0)).tolist()
        for column in columns:
            if column != data.header.class_index:
                raise CapabilityError(
                    f"{name} cannot handle the missing values of {data.header.names[column]!r}. "
                    "Fill them in with the ReplaceMissingValues filter."
                )
