"""From columns with roles to attributes that any learner takes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Attribute, Dataset, Header, Kind, SparseCells
from wekalike.data.conform import Inputs
from wekalike.data.header import MOST_LABELS
from wekalike.roles.date_features import date_features
from wekalike.roles.features import Features, Made
from wekalike.roles.targets import Targets
from wekalike.roles.term_features import label_features, text_features
from wekalike.scheme.record import Record

_KINDS = {"text": Kind.STRING, "nominal": Kind.NOMINAL, "date": Kind.DATE}


class Encoding(Record):
    """What `learn_encoding` has learnt: the columns that are copied, then the features made."""

    output: Header
    copied: tuple[int, ...]
    features: tuple[Features, ...]

    def transform(self, data: Dataset) -> Dataset:
        """Encode rows that have the training data's header."""
        return _joined(data, self, [features.cells(data) for features in self.features])

    def inputs(self, header: Header, outputs: Iterable[int] | None = None) -> Inputs:
        """What new rows must have, if these columns of the output are used. By default, all."""
        wanted = None if outputs is None else set(outputs)
        copied = [column for at, column in enumerate(self.copied) if wanted is None or at in wanted]
        sources = {column for features in self.features for column in features.columns}
        labelled = frozenset(column for column in sources if header.attributes[column].is_nominal)
        return replace(Inputs.using(header, [*copied, *sources]), read_as_text=labelled)

    def validate(self, header: Header) -> None:
        """Raise `ValueError` unless it fits the header."""
        try:
            for features in self.features:
                features.validate(header)
            kept = [header.attributes[column] for column in self.copied]
            encoded = self.transform(Dataset(header, np.full((2, len(header.attributes)), np.nan)))
        except (LookupError, TypeError) as error:
            raise ValueError("the encoding does not fit the header") from error
        if kept != list(encoded.header.attributes[: len(kept)]):
            raise ValueError("the encoding does not fit the header")


def learn_encoding(
    data: Dataset, *, nominal: bool = True, keep_text: bool = False
) -> tuple[Encoding, Dataset]:
    """Learn to turn columns with roles into features. Return the encoding and the encoded rows.

    The rows need not have a class.

    Train on the rows that are returned, not on `transform(data)`: where a feature is a mean of the
    class, they have it from the other rows. Without `nominal`, every new feature is numeric.
    """
    header = data.header
    targets = None if header.class_index is None else Targets(data)
    encoded: dict[int, str] = {
        column: attribute.role
        for column, attribute in zip(header.feature_indices, header.features, strict=True)
        if attribute.needs_encoding
        and _KINDS.get(attribute.role, attribute.kind) is attribute.kind
        and not (keep_text and attribute.role == "text")
    }
    if not _KINDS.keys().isdisjoint(encoded.values()):  # Features are made anyway.
        many = (at for at in header.feature_indices if header.attributes[at].labels[MOST_LABELS:])
        encoded = dict.fromkeys(many, "nominal") | encoded
    dates = [column for column, role in encoded.items() if role == "date"]
    made = list(date_features(data, dates, targets, nominal=nominal))
    for column, role in encoded.items():
        if make := {"text": text_features, "nominal": label_features}.get(role):
            made += [each for each in make(data, column, targets) if each.attributes]
    copied = tuple(column for column in range(len(header.attributes)) if column not in encoded)
    features = tuple(each.features for each in made)
    encoding = Encoding(output=_output(header, copied, made), copied=copied, features=features)
    return encoding, _joined(data, encoding, [each.cells for each in made])


def _output(header: Header, copied: Sequence[int], made: Sequence[Made]) -> Header:
    attributes: dict[str, Attribute] = {header.names[at]: header.attributes[at] for at in copied}
    for attribute in (attribute for each in made for attribute in each.attributes):
        name = attribute.name
        while name in attributes:
            name += "_"
        # With a role, a feature is not looked at again by a scheme that infers roles.
        attributes[name] = replace(
            attribute, name=name, role="nominal" if attribute.is_nominal else "numeric"
        )
    class_index = None if header.class_index is None else copied.index(header.class_index)
    return Header(header.relation, tuple(attributes.values()), class_index)


def _joined(data: Dataset, encoding: Encoding, made: list[Floats]) -> Dataset:
    if not made and len(encoding.copied) == len(encoding.output.attributes):
        return data.select(encoding.copied, encoding.output)
    cells, copied = data.cells, np.array(encoding.copied, dtype=np.intp)
    if isinstance(cells, SparseCells):
        cells = cells.select(copied).beside(SparseCells.from_dense(np.hstack(made)))
    else:
        cells = np.concatenate([cells[:, copied], *made], axis=1)
    given = data.pools
    pools = {at: given[column] for at, column in enumerate(encoding.copied) if column in given}
    return Dataset(encoding.output, cells, data.weights, pools=pools, sparse_rows=data.sparse_rows)
