"""The roles that a user gives to columns, on any command line and in Python."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, Self

from wekalike.data.header import ROLES, Role
from wekalike.errors import OptionError
from wekalike.options.codecs import text_codec
from wekalike.options.option import Option
from wekalike.options.ranges import range_indices
from wekalike.scheme.general import GeneralOptions

_COLUMNS = text_codec("COLUMNS", str)
_REST_OF_PATTERN = r"\W*(?:(?:yy|M|d|[Hh]|%\w)+\W*)(?:(?:[yMdHhmsSaEXZz]|%\w)\W*)*"


class Chosen(NamedTuple):
    role: Role
    pattern: str = ""


class Roles(GeneralOptions):
    """What columns are for: `Roles(id="Customer", text=["Notes"], date={"Seen": "dd/MM/yyyy"})`.

    Each role takes names, positions or ranges, in a list or with commas between them. With `infer`,
    the other columns get the roles that their values suggest. A command's options inherit these.
    """

    id: Annotated[
        tuple[str, ...],
        Option("--id", "Names the rows: never learnt from, and copied by predict.", codec=_COLUMNS),
    ] = ()
    ignore: Annotated[tuple[str, ...], Option("--ignore", "Left out.", codec=_COLUMNS)] = ()
    text: Annotated[
        tuple[str, ...], Option("--text", "Free text, whose words count.", codec=_COLUMNS)
    ] = ()
    nominal: Annotated[
        tuple[str, ...],
        Option("--nominal", "Labels, even if they are numbers, as zip codes are.", codec=_COLUMNS),
    ] = ()
    numeric: Annotated[
        tuple[str, ...],
        Option("--numeric", "Numbers, even if written as $1,200.50 or 5%.", codec=_COLUMNS),
    ] = ()
    date: Annotated[
        tuple[str, ...],
        Option("--date", "Dates, each with a pattern if need be: Seen=dd/MM/yyyy.", codec=_COLUMNS),
    ] = ()
    infer: Annotated[
        bool, Option("--infer-roles", "Give the other columns the roles that their values suggest.")
    ] = False

    def __init__(self, **values: Any) -> None:
        listed = {key: _listed(each) if key in ROLES else each for key, each in values.items()}
        super().__init__(**listed)

    @property
    def are_given(self) -> bool:
        return self.infer or any(getattr(self, role) for role in ROLES)

    def by_column(self, names: Sequence[str]) -> dict[int, Chosen]:
        """The role of each column that has been given one."""
        found: dict[int, Chosen] = {}
        for text, chosen in self._items(names):
            try:
                columns = _columns(text, names)
            except OptionError as error:
                raise OptionError(f"--{chosen.role}: {error}") from None
            for column in columns:
                if (other := found.setdefault(column, chosen)) != chosen:
                    raise OptionError(
                        f"{names[column]!r} is named by --{other.role} and again by "
                        f"--{chosen.role}. A column has one role."
                    )
        return found

    def among(self, names: Sequence[str]) -> Self:
        """Only the roles of these columns, for one of several data sets."""
        kept: dict[str, list[str]] = {role: [] for role in ROLES}
        for text, (role, pattern) in self._items(names):
            for item in [text] if _exist(text, names) else text.split(","):
                if _exist(item, names):
                    kept[role].append(f"{item}={pattern}" if pattern else item)
        return self.replace(**kept)

    def _items(self, names: Sequence[str]) -> Iterator[tuple[str, Chosen]]:
        for role in ROLES:
            for text in getattr(self, role):
                items = _with_patterns(text, names) if role == "date" else [(text, "")]
                yield from ((columns, Chosen(role, pattern)) for columns, pattern in items)


def _listed(value: object) -> object:
    if isinstance(value, Mapping):
        return [f"{name}={pattern}" if pattern else name for name, pattern in value.items()]
    return [value] if isinstance(value, str | int) else value or ()


def _columns(text: str, names: Sequence[str]) -> list[int]:
    return [names.index(text)] if text in names else range_indices(text, names)


def _exist(text: str, names: Sequence[str]) -> bool:
    try:
        return bool(_columns(text, names))
    except OptionError:
        return False


def _with_patterns(text: str, names: Sequence[str]) -> list[tuple[str, str]]:
    """Commas part the columns, but a name or a pattern such as `MMM d, yyyy` may hold one too."""
    items: list[str] = []
    for piece in [text] if text in names else text.split(","):
        last = items[-1] if items else ""
        is_pattern = "=" in last and not _exist(piece, names)
        is_name = f"{last},{piece}".partition("=")[0].strip() in names and "=" not in last
        if items and (is_name or (is_pattern and re.fullmatch(_REST_OF_PATTERN, piece))):
            items[-1] += f",{piece}"
        else:
            items.append(piece)
    parts = ((item, "", "") if item in names else item.partition("=") for item in items)
    return [(name if name in names else name.strip(), rest.strip()) for name, _, rest in parts]
