"""Telling the names of a CSV file's columns from titles and from data, by its first rows."""

import re
from collections.abc import Collection
from typing import NamedTuple

from wekalike.data.spelling import MISSING_NUMBERS
from wekalike.formats.csv_numbers import is_number
from wekalike.formats.messages import excerpt

_DATE_OR_TIME = re.compile(r"\d+([-/.])\d+\1\d+|\d+:\d\d")
_GAPS = MISSING_NUMBERS | {"", "?"}


class Row(NamedTuple):
    line: int
    fields: list[str]


def count_titles(rows: list[Row]) -> int:
    """A title is one text, no further right than the first name, and never just above numbers."""
    for count, (_, fields) in enumerate(rows):
        filled = list(filter(None, fields))
        is_index_and_one_name = len(fields) == 2 and not fields[0]  # As pandas writes one column.
        if len(filled) > 1 or is_index_and_one_name:
            numbers = sum(map(is_number, filled))
            is_data = numbers == len(filled) or (numbers and len(fields) == 2)
            is_indented = any(_indent(row.fields) > _indent(fields) for row in rows[:count])
            return 0 if is_data or is_indented else count
        if is_number(filled[0]):
            break
    return 0


def doubt_about_header(rows: list[Row], titles: int, known_names: Collection[str]) -> str | None:
    """Why the row behind the titles may not be the header, if there is a reason."""
    (line, names), body = rows[titles], rows[titles + 1 :]
    given = {name.casefold() for name in names if name}
    if 2 * len(given.intersection(name.casefold() for name in known_names)) > len(given):
        return None
    if heads_numbers(names, body):
        return None
    if titles and not _are_set_apart(rows[titles - 1], rows[titles]):
        return (
            f"This line has {len(names)} fields and the line above has fewer. If it names the "
            f"columns, say so with --header-line {line}. If the file has one column, quote the "
            "values that hold a separator."
        )
    if names[0].startswith(("#", "%")) and body and heads_numbers(body[0].fields, body[1:]):
        return (
            "This line could be a comment or the names of the columns. Give the line of the "
            f"names: --header-line {body[0].line} or --header-line {line}."
        )
    if (value := _value_among(names, body)) is not None:
        return (
            f"This line should name the columns, but {excerpt(value)} could be data. Say which: "
            f"--header-line {line} if these are names, or --header-line 0 if the file has none "
            "(header_line= in Python)."
        )
    return None


def heads_numbers(names: list[str], body: list[Row]) -> bool:
    """Whether a word stands above a column of numbers, as only a name does."""
    return any(
        name not in _GAPS and not is_number(name) and _is_numeric(_values(body, column))
        for column, name in enumerate(names)
    )


def _are_set_apart(title: Row, header: Row) -> bool:
    is_padded = len(title.fields) >= len(header.fields)
    return is_padded or header.line > title.line + 1 or title.fields[0].startswith("sep=")


def _value_among(names: list[str], body: list[Row]) -> str | None:
    """A name that is of a kind with the values below it, unless the others tell against that."""
    numbers, recurring, label_columns = [], [], 0
    for column, name in enumerate(names):
        values = _values(body, column)
        if is_number(name):
            if values and not any(map(is_number, values)):
                return None
            numbers.append(name)
        elif name in _GAPS and _is_numeric(values):
            numbers += [name] if name else []
        elif _DATE_OR_TIME.match(name) and any(map(_DATE_OR_TIME.match, values)):
            numbers.append(name)
        elif name:
            recurring += [name] if name in values else []
            label_columns += len({name, *values}) <= len(values)
    if numbers and (recurring or not _are_column_numbers(numbers, names)):
        return numbers[0]
    return recurring[0] if 2 * len(recurring) > label_columns else None


def _are_column_numbers(numbers: list[str], names: list[str]) -> bool:
    """pandas names columns 0, 1, 2 and so on. A lone 0 beside text is a row's index."""
    is_lone = len(numbers) == 1 < sum(map(bool, names))
    return not is_lone and numbers == [str(number) for number in range(len(numbers))]


def _values(body: list[Row], column: int) -> list[str]:
    fields = (row.fields[column] for row in body if column < len(row.fields))
    return [field for field in fields if field not in _GAPS]


def _is_numeric(values: list[str]) -> bool:
    return bool(values) and all(map(is_number, values))


def _indent(fields: list[str]) -> int:
    return next(column for column, field in enumerate(fields) if field)
