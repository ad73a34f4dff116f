"""Reading the part of an ARFF file that ends with `@data`."""

from collections.abc import Container
from dataclasses import replace

from wekalike.data import Attribute, Header, Kind
from wekalike.errors import DataError, LimitError, warn
from wekalike.formats._arff import Token, Tokens, read_braced_weight
from wekalike.formats.messages import about, excerpt, located, not_utf8
from wekalike.limits import MAX_NESTING

_TEXTS = (Token.WORD, Token.QUOTED)
_KEEL_ROLES = ("@input", "@output")
_SEPARATORS = bytes(range(33)) + b","


def read_header(tokens: Tokens) -> Header:
    """Leave `tokens` just after `@data`, since rows may begin on that line."""
    token, word = _next_across_lines(tokens)
    if token == Token.FILE_END:
        raise DataError(
            f"{tokens.name} is empty. An ARFF file has @relation, @attribute and @data lines."
        )
    if word.lower() != "@relation":
        raise tokens.error(
            f"An ARFF file starts with @relation, not {excerpt(word)}. "
            "Comments start with %, and the name of a CSV file ends in .csv."
        )
    relation = _read_relation_name(tokens)
    roles: dict[str, list[str]] = {}
    header = Header(relation, _read_attributes(tokens, "@data", 0, roles))
    return _with_keel_roles(header, roles, tokens.name) if roles else header


def _with_keel_roles(header: Header, roles: dict[str, list[str]], file_name: str) -> Header:
    """The class is the last attribute anyway, unless KEEL's `@outputs` names another."""
    outputs = roles.get("@output", [])
    used = {*roles.get("@input", header.names), *(outputs[-1:] or header.names[-1:])}
    for name in (name for name in header.names if name not in used or name in outputs[:-1]):
        warn(f"{file_name}: {excerpt(name)} is no input, but is read as one. Remove it.")
    is_earlier = outputs and outputs[-1] in header.names[:-1]
    return header.with_class(outputs[-1]) if is_earlier else header


def _next_across_lines(tokens: Tokens) -> tuple[Token, str]:
    while (found := tokens.next())[0] == Token.LINE_END:
        tokens.next_line()
    return found


def _read_name(tokens: Tokens, keyword: str) -> str:
    token, name = tokens.next()
    if token not in _TEXTS:
        raise tokens.error(f"{keyword} needs a name after it.")
    return name


def _read_relation_name(tokens: Tokens) -> str:
    whole_line = tokens.peek_line()
    name = _read_name(tokens, "@relation")
    if tokens.peek_line():
        name = _bare_text(tokens, whole_line)
    tokens.next_line()
    return name


def _bare_text(tokens: Tokens, text: bytes) -> str:
    try:
        return text.rstrip(_SEPARATORS).decode()
    except UnicodeDecodeError:
        raise tokens.error(not_utf8(text)) from None


def _read_attributes(
    tokens: Tokens, closing: str, depth: int, roles: dict[str, list[str]]
) -> tuple[Attribute, ...]:
    """`roles` gets the names on KEEL's lines `@inputs` and `@outputs`."""
    attributes: dict[str, Attribute] = {}
    while True:
        token, word = _next_across_lines(tokens)
        if token == Token.FILE_END:
            raise DataError(f"{tokens.name} ends before its @data line. Is it cut short?")
        if word.lower() == closing and attributes:
            return tuple(attributes.values())
        if (role := word.lower().removesuffix("s")) in _KEEL_ROLES and attributes:
            roles[role] = _read_known_names(tokens, word, attributes)
            continue
        if word.lower() != "@attribute":
            expected = f"@attribute or {closing}" if attributes else "@attribute"
            raise tokens.error(f"Expected {expected}, not {excerpt(word)}. Comments start with %.")
        name = _read_name(tokens, "@attribute")
        if name in attributes:
            raise tokens.error(f"A second attribute is named {excerpt(name)}. Rename one of them.")
        attributes[name] = _read_declaration(tokens, name, depth)


def _read_known_names(tokens: Tokens, keyword: str, known: Container[str]) -> list[str]:
    names = []
    while (found := tokens.next())[0] in _TEXTS:
        if found[1] not in known:
            raise tokens.error(f"{keyword} names {excerpt(found[1])}, which is no attribute.")
        names.append(found[1])
    tokens.next_line()
    return names


def _read_declaration(tokens: Tokens, name: str, depth: int) -> Attribute:
    attribute = _read_type(tokens, name)
    if tokens.peek_line().startswith(b"{"):
        tokens.next()
        attribute = replace(attribute, weight=read_braced_weight(tokens))
    tokens.next_line()
    if attribute.kind is Kind.RELATIONAL:
        return replace(attribute, nested=_read_nested(tokens, name, depth + 1))
    return attribute


def _read_type(tokens: Tokens, name: str) -> Attribute:
    token, word = tokens.next()
    if token == Token.OPEN:
        return Attribute.nominal(name, _read_labels(tokens, name))
    match word.lower().partition("[")[0]:  # A range may touch the type: real[0,1]
        case "numeric" | "real" | "integer":
            return Attribute(name)
        case "string":
            return Attribute(name, Kind.STRING)
        case "date":
            return Attribute(name, Kind.DATE, date_format=_read_date_pattern(tokens, name))
        case "relational":
            return Attribute(name, Kind.RELATIONAL)
    fault = f"the unknown type {excerpt(word)}" if word else "no type"
    raise tokens.error(
        f"Attribute {excerpt(name)} has {fault}. The types are numeric, string, date, relational "
        "and {a,list,of,labels}; a name that holds a space needs quotes."
    )


def _read_labels(tokens: Tokens, name: str) -> list[str]:
    first_line = tokens.line
    labels: dict[str, None] = {}
    while True:
        line_before = tokens.line
        token, label = _next_across_lines(tokens)
        if token == Token.CLOSE:
            return list(labels)
        opens_line = token == Token.WORD and tokens.line > line_before
        if token not in _TEXTS or (opens_line and label.lower() in ("@attribute", "@data")):
            raise tokens.error(
                f"The labels of attribute {excerpt(name)} have no closing }}. "
                "A label that holds a brace or % needs quotes.",
                first_line,
            )
        if label in labels:
            raise tokens.error(
                f"Attribute {excerpt(name)} has the label {excerpt(label)} twice. "
                "A label that holds a space needs quotes."
            )
        labels[label] = None


def _read_date_pattern(tokens: Tokens, name: str) -> str:
    from wekalike.java.dates import DEFAULT_DATE_PATTERN, date_pattern

    rest = tokens.peek_line().partition(b"{")[0]
    if rest.startswith((b"'", b'"')):
        pattern = tokens.next()[1]
    else:
        pattern = _bare_text(tokens, rest) or DEFAULT_DATE_PATTERN
        tokens.skip(len(rest))
    try:
        date_pattern(pattern).refuse_slips()
    except DataError as error:
        raise tokens.error(about(name, error)) from None
    return pattern


def _read_nested(tokens: Tokens, name: str, depth: int) -> Header:
    if depth > MAX_NESTING:
        message = f"Relational attributes are nested more than {MAX_NESTING} deep."
        raise LimitError(located(tokens.name, tokens.line - 1, message))
    attributes = _read_attributes(tokens, "@end", depth, {})
    if (closed := _read_name(tokens, "@end")).lower() != name.lower():
        raise tokens.error(f"@end names {excerpt(closed)}, but {excerpt(name)} is still open.")
    tokens.next_line()
    return Header(name, attributes)
