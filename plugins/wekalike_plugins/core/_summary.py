"""The table of attributes that `Instances FILE` prints."""

from collections.abc import Iterator

import numpy as np

from wekalike.plugin import Attribute, Dataset, Floats, Kind, SparseCells
from wekalike.plugin.java import align_left, cut

_HEADING = "     Name                      Type  Nom  Int Real     Missing      Unique  Dist"
_KINDS = {
    Kind.NOMINAL: "Nom",
    Kind.NUMERIC: "Num",
    Kind.STRING: "Str",
    Kind.DATE: "Dat",
    Kind.RELATIONAL: "Rel",
}
_NAME_WIDTH = 25


def summary_text(data: Dataset) -> str:
    attributes = data.header.attributes
    lines = [
        f"Relation Name:  {data.header.relation}",
        f"Num Instances:  {len(data)}",
        f"Num Attributes: {len(attributes)}",
        "",
        _HEADING,
    ]
    digits = len(str(len(attributes)))
    for index, (attribute, listed) in enumerate(zip(attributes, _listed(data), strict=True), 1):
        name = align_left(cut(attribute.name, _NAME_WIDTH), _NAME_WIDTH)
        counts = _counts_text(attribute, listed, len(data))
        lines.append(f"{index:>{digits}} {name} {_KINDS[attribute.kind]:>4} {counts} ")
    return "\n".join(lines) + "\n\n"


def _listed(data: Dataset) -> Iterator[Floats]:
    """Each column's cells, without the zeros that sparse storage leaves out."""
    cells = data.cells
    if isinstance(cells, SparseCells):
        by_column = cells.transposed()
        return iter(np.split(by_column.values, by_column.starts[1:-1]))
    return (np.ascontiguousarray(column) for column in cells.T)


def _counts_text(attribute: Attribute, listed: Floats, rows: int) -> str:
    def percent(count: int) -> str:
        return f"{(200 * count + rows) // (2 * rows) if rows else 0:>3}%"

    known = listed[~np.isnan(listed)]
    left_out = rows - len(listed)
    missing = len(listed) - len(known)
    # As bits, 0 and -0 differ. Two zeros stand for any more.
    bits = np.concatenate([known.view(np.int64), np.zeros(min(left_out, 2), dtype=np.int64)])
    occurrences = np.unique(bits, return_counts=True)[1]
    unique = int(np.count_nonzero(occurrences == 1))
    nominal, whole = rows - missing, 0
    if attribute.is_numeric:
        is_whole = (known == np.floor(known)) & (known >= -(2**31)) & (known < 2**31)
        nominal, whole = 0, left_out + int(np.count_nonzero(is_whole))
    real = rows - missing - nominal - whole
    return (
        f"{percent(nominal)} {percent(whole)} {percent(real)} {missing:>5} /{percent(missing)} "
        f"{unique:>5} /{percent(unique)} {len(occurrences):>5}"
    )
