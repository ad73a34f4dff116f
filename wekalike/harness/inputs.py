"""Reading the data files that a command line names."""

import os
import re
import sys
from collections.abc import Sequence

from wekalike.data import Dataset, Header
from wekalike.errors import DataError, OptionError
from wekalike.files import PathLike
from wekalike.formats.by_name import read_unless_csv
from wekalike.formats.source import Opener, extension
from wekalike.learners.learner import Learner
from wekalike.learners.training_data import roles_for, with_class_for
from wekalike.roles.options import Roles


def read_training_data(
    path: PathLike,
    target: str | None = None,
    roles: Roles | None = None,
    *,
    schemes: Sequence[Learner] = (),
    needs_class: bool = True,
) -> Dataset:
    """Read a file as the command line reads `-t`, with the class that `-c` would name as `target`.

    The class is otherwise the file's own or, if one is needed, the last attribute. In a file that
    declares no types, a class of numbers is nominal if that is what the `schemes` call for.
    """

    def with_class(data: Dataset) -> Dataset:
        if target is not None:
            return data.with_class(class_index(data.header, target))
        return data.with_default_class() if needs_class else data

    roles = roles_for(schemes, roles)
    source = read_unless_csv(path, None, None)
    if roles is None or not roles.are_given:
        data = with_class(source if isinstance(source, Dataset) else _read_csv(source, path))
    elif isinstance(source, Dataset):
        from wekalike.roles.applying import apply_roles

        data = apply_roles(with_class(source), roles)
    else:
        from wekalike.roles.reading import read_csv_with_roles

        data = read_csv_with_roles(source, os.fspath(path), roles, with_class)
    if roles and roles.infer and target is None and needs_class:
        _check_default_class(data)
    declares_types = isinstance(source, Dataset) and extension(path) != ".libsvm"
    if declares_types or data.header.class_index is None:
        return data
    return with_class_for(schemes, data)


def print_roles(header: Header) -> None:
    """Say which roles were inferred, on standard error so that standard output stays WEKA's."""
    from wekalike.roles.text import roles_text

    roles = roles_text(header) or "Roles: every column is plain numbers or labels."
    print(f"wekalike: {roles}", file=sys.stderr)


def _read_csv(source: Opener, path: PathLike) -> Dataset:
    from wekalike.formats.csv_dialect import CsvDialect
    from wekalike.formats.csv_reader import CsvReader

    return CsvReader(source, os.fspath(path), CsvDialect()).read()


def _check_default_class(data: Dataset) -> None:
    from wekalike.roles.inference import suggested_role

    attribute = data.header.class_attribute
    role = suggested_role(data, data.header.class_position)
    if attribute.is_nominal and not attribute.role and role in ("id", "text", "date"):
        raise OptionError(
            f"The last column, {attribute.name!r}, does not look like a class. Name the "
            "column to predict with -c."
        )


def class_index(header: Header, word: str) -> int:
    count = len(header.attributes)
    positions = {"first": 0, "last": count - 1, "-1": count - 1}
    if word.lower() in positions:
        return positions[word.lower()]
    if not re.fullmatch(r"[+-]?[0-9]{1,10}", word):
        try:
            return header.index_of(word)
        except DataError as error:
            raise OptionError(f"-c: {error}") from None
    if not 1 <= int(word) <= count:
        raise OptionError(f"-c {word} is out of range: the attributes run from 1 to {count}.")
    return int(word) - 1
