"""Reading a CSV file with roles, so that codes keep their spelling and slips are not warned of."""

import re
from collections.abc import Callable, Mapping

import numpy as np

from wekalike.data import Attribute, Dataset, Kind
from wekalike.formats.csv_columns import CsvColumn
from wekalike.formats.csv_dialect import CsvDialect
from wekalike.formats.csv_reader import CsvReader
from wekalike.formats.source import Opener, first_block
from wekalike.roles.applying import with_roles
from wekalike.roles.inference import suggested_roles
from wekalike.roles.options import Chosen, Roles

_ZERO_FIRST = rb'[,;\t|\n]"?0\d\d+"?[,;\t|\r\n]'


def read_csv_with_roles(
    opener: Opener, name: str, roles: Roles, with_class: Callable[[Dataset], Dataset]
) -> Dataset:
    reader = CsvReader(opener, name, CsvDialect())
    chosen: dict[str, Chosen] = {}

    def read(*, warns: bool = True) -> Dataset:
        return with_class(reader.read(choose=lambda names: _types(names, chosen), warns=warns))

    chosen |= {reader.names[at]: each for at, each in roles.by_column(reader.names).items()}
    if roles.infer:
        first = read(warns=False)
        names = first.header.names
        settled = [at for at, each in enumerate(names) if each in chosen]
        chosen |= {names[at]: Chosen(role) for at, role in suggested_roles(first, settled).items()}
        if re.search(_ZERO_FIRST, first_block(opener)):
            chosen |= _codes_with_zeros(reader, first, chosen)
        del first
    data = read()
    names = data.header.names
    return with_roles(data, {at: chosen[each] for at, each in enumerate(names) if each in chosen})


def _types(names: list[str], chosen: Mapping[str, Chosen]) -> dict[int, CsvColumn]:
    kinds = {"nominal": Kind.NOMINAL, "numeric": Kind.NUMERIC}
    return {
        at: CsvColumn(Attribute(name, kinds.get(chosen[name].role, Kind.STRING)), is_strict=False)
        for at, name in enumerate(names)
        if name in chosen
    }


def _codes_with_zeros(
    reader: CsvReader, data: Dataset, chosen: Mapping[str, Chosen]
) -> dict[str, Chosen]:
    """Whole numbers such as 02134, whose zeros only the file's text shows."""
    header = data.header
    whole = {
        header.names[at]: Chosen("text")
        for at in header.feature_indices
        if header.attributes[at].kind is Kind.NUMERIC
        and header.names[at] not in chosen
        and not (np.nan_to_num(data.column(at), posinf=0, neginf=0) % 1).any()
    }
    texts = reader.read(choose=lambda names: _types(names, {**chosen, **whole}), warns=False)
    return {
        name: Chosen("id" if len(pool) == len(data) else "nominal")
        for at, pool in texts.pools.items()
        if (name := header.names[at]) in whole
        and any(re.fullmatch(r"0\d\d+", text) for text in pool)
    }
