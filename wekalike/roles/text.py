"""Roles as the flags that would give them."""

import shlex

from wekalike.data import Attribute, Dataset, Header, Kind
from wekalike.data.date_patterns import fitting_patterns
from wekalike.data.header import MOST_LABELS, ROLES
from wekalike.roles.inference import suggested_role

_LOOKS = {"id": "an ID", "date": "a date", "text": "free text"}
_MOST_HINTED = 4


def roles_text(header: Header) -> str:
    """The roles as command-line options, on one line; "" if no column has a role."""
    words = []
    for role in ROLES:
        if columns := [_item(header, column) for column in header.with_role(role)]:
            words += [f"--{role}", ",".join(columns)]
    return f"Roles: {shlex.join(words)}" if words else ""


def roles_hint(data: Dataset) -> str:
    """One line on the columns that have WEKA's types and look like something else, or ""."""
    header = data.header
    attributes = () if data.is_sparse else header.attributes
    plain = [at for at, each in enumerate(attributes) if _is_worth_a_look(each, len(data))]
    plain = [at for at in plain if attributes[at].is_nominal or at != header.class_index]
    found = {at: role for at in plain if (role := suggested_role(data, at)) in _LOOKS}
    if not found:
        return ""
    looks = [f"{header.names[at]!r} {_LOOKS[role]}" for at, role in found.items()]
    first = next(iter(found))
    looks[0] = f"{header.names[first]!r} looks like {_LOOKS[found[first]]}"
    shown = ", ".join(looks[:_MOST_HINTED]) + ", ..." * (len(looks) > _MOST_HINTED)
    cure = "Name the class with -c. " * (header.class_index in found)
    return f"{shown}. {cure}Add --infer-roles, or give roles with --id, --date and --text."


def _is_worth_a_look(attribute: Attribute, rows: int) -> bool:
    """Every run pays for the hint, so a few short labels are not counted."""
    if attribute.role or not attribute.is_nominal:
        return not attribute.role and attribute.kind is Kind.NUMERIC
    labels = attribute.labels
    return len(labels) > min(MOST_LABELS, rows / 2) or bool(fitting_patterns(labels[:1]))


def _item(header: Header, column: int) -> str:
    attribute = header.attributes[column]
    name = attribute.name or str(column + 1)
    return f"{name}={attribute.date_format}" if attribute.role == "date" else name
