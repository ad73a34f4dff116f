"""The roles that the values and names of columns suggest."""

import re
from collections.abc import Callable, Collection, Sequence

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Dataset, Kind
from wekalike.data.amounts import amount_in
from wekalike.data.date_patterns import fitting_patterns
from wekalike.data.header import MOST_LABELS, ROLES, Role
from wekalike.data.retyping import column_texts
from wekalike.data.spelling import MISSING_NUMBERS, means_missing
from wekalike.data.written import number_in
from wekalike.roles.labels import label_counts, slips_among
from wekalike.roles.options import Roles

_ID_NAME = r"(?i:(?:^|[\W_])(?:id|uuid|guid)$|^id[\W_])|[a-z]I[Dd]$"
_COUNTER_NAME = r"(?i)^$|^unnamed: \d|(?:^|[\W_])(?:index|row|no|number|key|#|phone)\.?$|(?:id|nr)$"
_CODE_NAME = r"(?i)(?:^|[\W_])(?:zip|plz|post(?:al)?[\W_]?code|zipcode|code)$"
_DATE_NAME = r"(?i)date|day"
_GAP_MARKS = MISSING_NUMBERS | {"-", "--", "\N{EN DASH}", "\N{EM DASH}", "."}
_FEWEST_ROWS = 20
"""With fewer, it means little that all values differ."""
_NEARLY_ALL = 0.95
_FEWEST_NUMBERS = 10
_TEXTS_LOOKED_AT = 300


def infer_roles(data: Dataset) -> Roles:
    """The roles that columns without one seem to have. Plain numbers and labels need none."""
    found, names = suggested_roles(data), data.header.names
    return Roles(**{role: [names[at] for at in found if found[at] == role] for role in ROLES})


def suggested_roles(data: Dataset, settled: Collection[int] = ()) -> dict[int, Role]:
    """By column, passing over the `settled` ones. Of the class, only amounts are recognised."""
    found: dict[int, Role] = {}
    for column, attribute in enumerate(data.header.attributes):
        if attribute.role or column in settled:
            continue
        role = suggested_role(data, column)
        if column == data.header.class_index:
            role = role if role == "numeric" else ""
        elif role == "id" and "id" in found.values() and not re.search(_ID_NAME, attribute.name):
            role = "ignore"
        if role:
            found[column] = role
    return found


def suggested_role(data: Dataset, column: int) -> Role:
    attribute = data.header.attributes[column]
    if attribute.kind is Kind.DATE:
        return "date"
    if attribute.kind is Kind.RELATIONAL:
        return "ignore"
    if attribute.kind is Kind.NUMERIC:
        return _role_of_numbers(attribute.name, lambda: data.column(column))
    texts, codes = column_texts(data, column)
    role = _role_of_texts(attribute.name, texts, int((codes >= 0).sum()))
    if role or not texts:
        return role
    is_plain = attribute.is_nominal and len(attribute.labels) <= MOST_LABELS
    return (
        ""
        if is_plain and not slips_among(attribute.labels, label_counts(data, column))
        else "nominal"
    )


def _role_of_numbers(name: str, read: Callable[[], Floats]) -> Role:
    """Only a name tells a code from a count."""
    is_id, is_counter, is_code, is_date = (
        bool(re.search(form, name)) for form in (_ID_NAME, _COUNTER_NAME, _CODE_NAME, _DATE_NAME)
    )
    if not (is_id or is_counter or is_code or is_date):
        return ""
    cells = read()
    cells = cells[np.isfinite(cells)]
    values = np.unique(cells)
    if not len(values) or (values % 1).any():
        return ""
    if is_id and len(values) >= _NEARLY_ALL * len(cells):
        return "id"
    if is_counter and len(values) == len(cells) >= _FEWEST_ROWS:
        return "id"
    if is_date and fitting_patterns([f"{value:.0f}" for value in values[:_TEXTS_LOOKED_AT]]):
        return "date"
    return "nominal" if (is_id or is_code) and len(values) > 2 else ""


def _role_of_texts(name: str, texts: list[str], rows: int) -> Role:
    sample = [text for text in texts[:_TEXTS_LOOKED_AT] if not means_missing(text)]
    if not sample:
        return ""
    are_distinct = len(texts) >= _NEARLY_ALL * rows
    if are_distinct and re.search(_ID_NAME, name):
        return "id"
    if _has_digits(sample):
        if not sample[0].isdigit() and _mostly(sample, _is_date):
            return "date"
        if _are_amounts(sample, texts) and not re.search(_CODE_NAME, name):
            return "numeric"
    words = sum(len(text.split()) for text in sample) / len(sample)
    is_varied = len(texts) > MOST_LABELS
    if (words >= 4 and (is_varied or len(texts) > rows / 2)) or (
        words >= 2 and is_varied and len(texts) > rows / 2
    ):
        return "text"
    return "id" if are_distinct and rows >= _FEWEST_ROWS else ""


def _are_amounts(sample: list[str], texts: list[str]) -> bool:
    """Plain numbers that have been kept as labels are codes, unless a word for a gap did that."""
    if not _mostly(sample, lambda text: any(number_in(text, mark) is not None for mark in ".,")):
        return False
    amounts = (amount_in(text, mark) for text in sample for mark in ".,")
    if any(amount and amount.unit for amount in amounts):
        return True
    are_codes = any(re.fullmatch(r"0\d+|\d{16,}", text) for text in sample)
    has_gaps = len(sample) > 2 and any(text in _GAP_MARKS for text in texts)
    return (has_gaps or len(texts) > _FEWEST_NUMBERS) and not are_codes


def _is_date(text: str) -> bool:
    return bool(fitting_patterns([text]))


def _mostly(sample: Sequence[str], holds: Callable[[str], bool]) -> bool:
    """A few slips do not change what a column is. They are named when it is read."""
    allowed = int((1 - _NEARLY_ALL) * len(sample))
    for text in sample:
        allowed -= not holds(text)
        if allowed < 0:
            return False
    return True


def _has_digits(texts: Sequence[str]) -> bool:
    return any(character.isdigit() for text in texts[:_FEWEST_ROWS] for character in text)
