"""A subcommand's parameters as a scheme would declare them, and the mistakes in its words.

Help and errors are written from these, so that they read the same for schemes and subcommands.
"""

import enum
import typing
from typing import Any

from wekalike.errors import OptionError
from wekalike.options.codecs import INTEGER, REAL, TEXT, Codec, choice_codec
from wekalike.options.option import Option
from wekalike.scheme.parsing import missing, read_value, unknown_word


def declared(command: Any, parameter: Any, flag: str = "") -> tuple[Option, Codec]:
    """Read from the annotation, since typer's own types differ from release to release."""
    annotation = typing.get_type_hints(command.callback, include_extras=True)[parameter.name]
    kind, info = typing.get_args(annotation)
    kind = next(iter(typing.get_args(kind)), kind)
    if isinstance(kind, enum.EnumType):
        codec = choice_codec(tuple(each.value for each in typing.cast(Any, kind)))
    else:
        codec = {int: INTEGER, float: REAL}.get(kind, TEXT)
    return Option(flag, info.help or "", min=info.min, max=info.max), codec


def arguments(command: Any) -> list[Any]:
    return [each for each in command.params if each.param_type_name == "argument"]


def argument_name(argument: Any) -> str:
    return str(argument.metavar or argument.name.upper() + "..." * (argument.nargs == -1))


def options_by_flag(command: Any) -> dict[str, Any]:
    options = (each for each in command.params if each.param_type_name == "option")
    return {flag: option for option in options for flag in option.opts}


def raise_first_mistake(name: str, command: Any, words: list[str]) -> None:
    """Say what is wrong with words that typer has refused."""
    given, wanted = _check_options(name, command, words), arguments(command)
    for argument in wanted[len(given) :]:
        if argument.required:
            option, _ = declared(command, argument)
            raise missing(name, argument_name(argument).rstrip("."), option.help)
    if len(given) > len(wanted) and all(each.nargs != -1 for each in wanted):
        raise unknown_word(name, given[len(wanted)], ())


def _check_options(name: str, command: Any, words: list[str]) -> list[str]:
    """Return the words that are no options."""
    options, remaining = options_by_flag(command), iter(words)
    takes_data = any(each.name == "data" for each in arguments(command))
    others: list[str] = []
    for word in remaining:
        flag, equals, value = word.partition("=")
        if word == "--":
            others += remaining
        elif word == "-" or not word.startswith("-"):
            others.append(word)
        elif flag not in options:
            hint = " Its data file follows no flag." * (takes_data and flag in ("-t", "-T", "-i"))
            raise unknown_word(name, flag, options, hint)
        elif options[flag].is_flag:
            if equals:
                raise OptionError(f"{flag} takes no value.")
        elif (text := value if equals else next(remaining, None)) is None:
            raise OptionError(f"{flag} needs a value.")
        else:
            read_value(*declared(command, options[flag], flag), text)
    return others
