"""Marking columns with their roles, and giving them the types that these call for."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from wekalike.data import Attribute, Dataset, Kind
from wekalike.data.amounts import amount_in
from wekalike.data.cells import mapped_cells
from wekalike.data.date_patterns import checked_pattern, pattern_of
from wekalike.data.retyping import column_texts, retyped
from wekalike.data.spelling import means_missing
from wekalike.data.written import number_in
from wekalike.errors import DataError, OptionError, warn
from wekalike.java.dates import DEFAULT_DATE_PATTERN
from wekalike.roles.inference import suggested_roles
from wekalike.roles.labels import label_counts, numbers_in_order, slips_among
from wekalike.roles.options import Chosen, Roles

_NO_CLASS = ("id", "ignore", "text")


def apply_roles(data: Dataset, roles: Roles) -> Dataset:
    """The data with each column converted to its role's type and marked. No class is needed."""
    chosen = roles.by_column(data.header.names)
    if roles.infer:
        chosen |= {at: Chosen(role) for at, role in suggested_roles(data, chosen).items()}
    return with_roles(data, chosen)


def with_roles(data: Dataset, chosen: Mapping[int, Chosen]) -> Dataset:
    if not chosen:
        return data
    header = data.header
    if header.class_index in chosen and (role := chosen[header.class_position].role) in _NO_CLASS:
        raise OptionError(
            f"{header.class_attribute.name!r} is the class, so it cannot be --{role} as well. "
            "Choose another class with -c, or in Python with target."
        )
    wanted = {column: _attribute(data, column, each) for column, each in chosen.items()}
    from_text = [
        column
        for column, each in chosen.items()
        if each.role == "nominal" and not header.attributes[column].is_numeric
    ]
    return _with_tidy_labels(retyped(data, wanted), from_text)


def _attribute(data: Dataset, column: int, chosen: Chosen) -> Attribute:
    given, role = data.header.attributes[column], chosen.role
    kinds = {"nominal": Kind.NOMINAL, "numeric": Kind.NUMERIC, "date": Kind.DATE}
    # As strings, the values of a column that is not learnt from stay out of the model's header.
    is_kept = role in ("id", "ignore") and not given.is_nominal
    kind = given.kind if is_kept else kinds.get(role, Kind.STRING)
    if kind is given.kind:
        return replace(given, role=role)
    attribute = Attribute(given.name, kind, weight=given.weight, role=role)
    if not attribute.is_numeric:
        return attribute
    texts = [text for text in column_texts(data, column)[0] if not means_missing(text)]
    if kind is Kind.NUMERIC:
        return replace(attribute, decimal_mark=_decimal_mark(given.name, texts))
    if chosen.pattern:
        return replace(attribute, date_format=checked_pattern(chosen.pattern))
    pattern = pattern_of(given.name, texts) if texts else DEFAULT_DATE_PATTERN
    return replace(attribute, date_format=pattern)


def _decimal_mark(name: str, texts: list[str]) -> str:
    """The mark that reads most of the column. If both do, euros have thousands, not mills."""
    readings = {mark: [amount_in(text, mark) for text in texts] for mark in ".,"}
    misfits = {mark: amounts.count(None) for mark, amounts in readings.items()}
    mark = min(misfits, key=misfits.__getitem__)
    units = sorted({amount.unit for amount in readings[mark] if amount and amount.unit})
    if len(units) > 1:
        raise DataError(
            f"Column {name!r} mixes {units[0]} and {units[1]}, so its numbers cannot be compared. "
            f"Convert them to one unit, or leave it out with --ignore '{name}'."
        )
    if misfits["."] == misfits[","] and units in (["€"], ["EUR"], ["%"]):
        doubtful = [text for text in texts if number_in(text, ".") != number_in(text, ",")]
        if doubtful and ("," in doubtful[0]) == (units == ["%"]):
            return ","
    return mark


def _with_tidy_labels(data: Dataset, columns: list[int]) -> Dataset:
    attributes, tables = list(data.header.attributes), {}
    for column in columns:
        labels = attributes[column].labels
        slips = slips_among(labels, label_counts(data, column))
        if slips and column != data.header.class_index:
            slip, usual = next(iter(slips.items()))
            more = f", and {len(slips) - 1} more such spellings are merged" * (len(slips) > 1)
            warn(f"In column {attributes[column].name!r}, {slip!r} counts as {usual!r}{more}.")
            kept = [label for label in labels if label not in slips]
        else:
            slips, kept = {}, numbers_in_order(labels) or list(labels)
        if kept != list(labels):
            places = {label: place for place, label in enumerate(kept)}
            tables[column] = np.array(
                [places.get(slips.get(each, each), np.nan) for each in labels]
            )
            attributes[column] = replace(attributes[column], labels=tuple(kept))
    if not tables:
        return data
    header = replace(data.header, attributes=tuple(attributes))
    cells = mapped_cells(data.cells, range(len(attributes)), tables)
    return Dataset(header, cells, data.weights, pools=data.pools, sparse_rows=data.sparse_rows)
