"""Columns without a value, which a CSV file gives the type string for want of any other."""

from dataclasses import replace

import numpy as np

from wekalike.data import Attribute, Dataset, Kind
from wekalike.scheme.base import Scheme

_POSITIONS = ("RANGE", "INDEX")


def without_empty_strings(data: Dataset, scheme: Scheme) -> Dataset:
    """Leave them out, or make them numeric if the scheme relies on the attributes' positions."""
    if not (empty := _empty_strings(data)):
        return data
    if _counts_attributes(scheme):
        return empty_strings_as_numbers(data)
    return data.select([at for at in range(len(data.header.attributes)) if at not in empty])


def empty_strings_as_numbers(data: Dataset) -> Dataset:
    header = data.header
    if not (empty := _empty_strings(data)):
        return data
    attributes = tuple(
        Attribute(each.name) if at in empty else each for at, each in enumerate(header.attributes)
    )
    pools = {at: pool for at, pool in data.pools.items() if at not in empty}
    header = replace(header, attributes=attributes)
    return Dataset(header, data.cells, data.weights, pools=pools, sparse_rows=data.sparse_rows)


def _empty_strings(data: Dataset) -> set[int]:
    header = data.header
    if Kind.STRING not in header.feature_kinds or not len(data):
        return set()
    strings = (at for at in header.feature_indices if header.attributes[at].kind is Kind.STRING)
    return {at for at in strings if np.isnan(data.column(at)).all()}


def _counts_attributes(scheme: Scheme) -> bool:
    """Whether it, or a part of it, has been given a range or a position of attributes."""
    return any(map(_counts_attributes, scheme.parts())) or any(
        bound.codec.placeholder in _POSITIONS and getattr(scheme, bound.keyword) != bound.default
        for bound in scheme.declared_options()
    )
