"""A comparison written down as TOML. Its keys are the options of the command."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wekalike.data.header import ROLES
from wekalike.errors import LimitError, OptionError, did_you_mean
from wekalike.experiment.comparison.inputs import matching_files
from wekalike.roles.options import Roles

_MOST_BYTES = 2**20
# tomllib needs memory by the square of a dotted key's length.
_LONG_DOTTED_KEY = re.compile(
    r"""\.(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){32}"""
)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


def _are_texts(value: object) -> bool:
    items = list(value.values()) if isinstance(value, dict) else value
    return isinstance(items, list) and all(map(_is_text, items))


_Kind = tuple[str, Callable[[object], bool]]
_TEXT: _Kind = ("a string", _is_text)
_TEXTS: _Kind = ("a list of strings, or a table of them by name", _are_texts)
_WHOLE: _Kind = ("a whole number", lambda value: type(value) is int)
_NUMBER: _Kind = ("a number", lambda value: type(value) in (int, float))
_POSITION: _Kind = ("a name or a number", lambda value: type(value) is int or _is_text(value))
_LABELS: _Kind = (
    "a name or a number, or a table of them by data set",
    lambda value: all(map(_POSITION[1], value.values() if isinstance(value, dict) else [value])),
)
_COLUMNS: _Kind = ("a string or a list of them", lambda value: _is_text(value) or _are_texts(value))
_SWITCH: _Kind = ("true or false", lambda value: type(value) is bool)
_KINDS: dict[str, _Kind] = {
    "schemes": _TEXTS,
    "data": _TEXTS,
    "out": _TEXT,
    "runs": _WHOLE,
    "folds": _WHOLE,
    "split": _NUMBER,
    "group": _TEXT,
    "time": _TEXT,
    "class": _LABELS,
    "positive": _LABELS,
    **dict.fromkeys(map(str, ROLES), _COLUMNS),
    "infer-roles": _SWITCH,
    "metric": _TEXT,
    "base": _POSITION,
    "alpha": _NUMBER,
    "format": _TEXT,
    "scheduler": _TEXT,
    "figures": _TEXT,
    "figure-format": _TEXT,
    "report": _SWITCH,
}


def read_settings(path: Path) -> dict[str, Any]:
    """The keywords of `compare`, and the outputs. Paths count from the file's own folder."""
    with path.open("rb") as stream:
        content = stream.read(_MOST_BYTES + 1)
    try:
        settings = _checked(_parse(content))
    except (OptionError, LimitError) as error:
        raise type(error)(f"{path}: {error}") from None

    def located(name: str) -> Path:
        return path.parent / name

    if isinstance(data := settings.get("data"), dict):
        settings["data"] = {name: located(file) for name, file in data.items()}
    elif data:
        settings["data"] = [file for name in data for file in matching_files(name, path.parent)]
    for key in settings.keys() & {"out", "figures"}:
        settings[key] = located(settings[key])
    if "class" in settings:
        settings["target"] = settings.pop("class")
    named = {role: settings.pop(role) for role in ROLES if role in settings}
    if (roles := Roles(**named, infer=settings.pop("infer-roles", False))).are_given:
        settings["roles"] = roles
    return settings


def _parse(content: bytes) -> dict[str, Any]:
    if len(content) > _MOST_BYTES:
        raise LimitError(f"A TOML file may have up to {_MOST_BYTES >> 20} MB.")
    try:
        text = content.decode("utf-8-sig")
        if _LONG_DOTTED_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise LimitError("It is nested too deep.") from None
    except UnicodeDecodeError:
        raise OptionError("TOML must be UTF-8. Save the file in that encoding.") from None
    except ValueError as error:
        raise OptionError(f"This is not valid TOML: {error}.") from None


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    for key, value in settings.items():
        if key not in _KINDS:
            hint = did_you_mean(key, _KINDS) or f" The keys are: {', '.join(_KINDS)}."
            raise OptionError(f"There is no key {key[:100]!r}.{hint}")
        description, fits = _KINDS[key]
        if not fits(value):
            raise OptionError(f"{key} must be {description}.")
        if type(value) is int and abs(value) >= 2**63:
            raise OptionError(f"{key} is too large.")
    return settings
