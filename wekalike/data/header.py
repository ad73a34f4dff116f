"""What the columns of a data set mean."""

import enum
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self, TypeAlias, get_args

from wekalike.errors import DataError, did_you_mean

Role: TypeAlias = Literal["", "id", "ignore", "text", "nominal", "numeric", "date"]
ROLES: tuple[Role, ...] = get_args(Role)[1:]
MOST_LABELS = 32
"""With more, a column whose role is nominal reaches a learner as numbers."""


class Kind(enum.Enum):
    NUMERIC = "numeric"
    NOMINAL = "nominal"
    STRING = "string"
    DATE = "date"
    RELATIONAL = "relational"


@dataclass(frozen=True)
class Attribute:
    """One column. Its cells are floats, and NaN is missing.

    A nominal cell is an index into `labels` and a date is milliseconds since 1970. A string or
    relational cell is an index into the data set's pool, so a header holds no values of rows.

    A column with a `role` is read from its raw text in new rows, by its `date_format` or
    `decimal_mark`, and is encoded before a classifier learns from it.
    """

    name: str
    kind: Kind = Kind.NUMERIC
    labels: tuple[str, ...] = ()
    date_format: str = ""
    nested: "Header | None" = None
    weight: float = 1.0
    role: Role = ""
    decimal_mark: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.labels, tuple):
            object.__setattr__(self, "labels", tuple(self.labels))
        if self.labels and (label := _first_repeat(self.labels)) is not None:
            raise DataError(f"Attribute {self.name!r} has the label {label!r} twice.")

    @classmethod
    def nominal(cls, name: str, labels: Iterable[str], weight: float = 1.0) -> Self:
        return cls(name, Kind.NOMINAL, tuple(labels), weight=weight)

    @property
    def is_nominal(self) -> bool:
        return self.kind is Kind.NOMINAL

    @property
    def is_numeric(self) -> bool:
        """Dates count as numbers, as they do in WEKA."""
        return self.kind is Kind.NUMERIC or self.kind is Kind.DATE

    @property
    def is_pooled(self) -> bool:
        return self.kind is Kind.STRING or self.kind is Kind.RELATIONAL

    @property
    def needs_encoding(self) -> bool:
        """Whether its role keeps it from reaching a learner as it is."""
        if self.role == "nominal":
            return len(self.labels) > MOST_LABELS
        return self.role not in ("", "numeric")


@dataclass(frozen=True)
class Header:
    """The name and attributes of a data set, and which attribute is the class, if any."""

    relation: str
    attributes: tuple[Attribute, ...]
    class_index: int | None = None

    def __post_init__(self) -> None:
        # A list would make the header unhashable, and unequal to one that is read from a file.
        object.__setattr__(self, "attributes", tuple(self.attributes))
        if (name := _first_repeat(self.names)) is not None:
            raise DataError(f"Two attributes are named {name!r}. Rename one of them.")
        if self.class_index is not None and not 0 <= self.class_index < len(self.attributes):
            raise DataError(
                f"There is no attribute number {self.class_index + 1} to be the class: "
                f"{self.relation!r} has {len(self.attributes)}."
            )

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(attribute.name for attribute in self.attributes)

    @cached_property
    def feature_indices(self) -> tuple[int, ...]:
        """The positions of all attributes but the class."""
        return tuple(index for index in range(len(self.attributes)) if index != self.class_index)

    @cached_property
    def features(self) -> tuple[Attribute, ...]:
        return tuple(self.attributes[index] for index in self.feature_indices)

    @cached_property
    def feature_kinds(self) -> frozenset[Kind]:
        return frozenset(attribute.kind for attribute in self.features)

    @cached_property
    def has_feature_weights(self) -> bool:
        return any(attribute.weight != 1 for attribute in self.features)

    @cached_property
    def has_roles(self) -> bool:
        return any(attribute.role for attribute in self.attributes)

    @cached_property
    def needs_encoding(self) -> bool:
        return self.has_roles and any(attribute.needs_encoding for attribute in self.features)

    def with_role(self, role: Role) -> list[int]:
        """The positions of the columns that have this role."""
        return [at for at, attribute in enumerate(self.attributes) if attribute.role == role]

    @property
    def class_position(self) -> int:
        """`class_index`, for code that cannot do without a class."""
        if self.class_index is None:
            raise DataError(f"{self.relation!r} has no class. Choose one, as with -c last.")
        return self.class_index

    @property
    def class_attribute(self) -> Attribute:
        return self.attributes[self.class_position]

    @property
    def classes(self) -> tuple[str, ...]:
        """The class labels; none if the class is numeric."""
        return self.class_attribute.labels

    @property
    def outputs(self) -> int:
        """The columns of a distribution: one per label, or one for a numeric class."""
        return len(self.classes) if self.class_attribute.is_nominal else 1

    def index_of(self, name: str) -> int:
        if name not in self.names:
            hint = did_you_mean(name, self.names)
            raise DataError(f"{self.relation!r} has no attribute named {name!r}.{hint}")
        return self.names.index(name)

    def with_class(self, which: int | str | None) -> Self:
        """Choose the class by name or by position from 0; -1 is the last."""
        index = self.index_of(which) if isinstance(which, str) else which
        if index is not None and -len(self.attributes) <= index < 0:
            index += len(self.attributes)
        return self if index == self.class_index else replace(self, class_index=index)

    def difference_from(self, other: "Header") -> str | None:
        """WEKA's words for the first way in which two headers do not match, or None."""
        if self.class_index != other.class_index:
            return f"Class index differ: {_class_number(self)} != {_class_number(other)}"
        if self.attributes == other.attributes:
            return None
        if len(self.attributes) != len(other.attributes):
            counts = f"{len(self.attributes)} != {len(other.attributes)}"
            return f"Different number of attributes: {counts}"
        for number, pair in enumerate(zip(self.attributes, other.attributes, strict=True), 1):
            if difference := _attribute_difference(*pair):
                return f"Attributes differ at position {number}:\n{difference}"
        return None


def _attribute_difference(ours: Attribute, theirs: Attribute) -> str | None:
    if ours.name != theirs.name:
        return f"Names differ: {ours.name} != {theirs.name}"
    if ours.kind is not theirs.kind:
        return f"Types differ: {ours.kind.value} != {theirs.kind.value}"
    if len(ours.labels) != len(theirs.labels):
        return f"Different number of labels: {len(ours.labels)} != {len(theirs.labels)}"
    for number, (our, their) in enumerate(zip(ours.labels, theirs.labels, strict=True), 1):
        if our != their:
            return f"Labels differ at position {number}: {our} != {their}"
    if ours.nested and theirs.nested:
        return ours.nested.difference_from(theirs.nested)
    return None


def _class_number(header: Header) -> int:
    return 0 if header.class_index is None else header.class_index + 1


def _first_repeat(texts: tuple[str, ...]) -> str | None:
    if len(set(texts)) == len(texts):
        return None
    return next(text for text, count in Counter(texts).items() if count > 1)
