"""A subcommand's help, in the layout of a scheme's."""

import enum
import inspect
from collections import defaultdict
from typing import Any

from wekalike.cli.help import GLOBAL_OPTIONS, section

_PLACEHOLDERS = {int: "N", float: "X"}


def subcommand_help(context: Any) -> str:
    """`context` is typer's, for the command whose help is asked for."""
    command = context.command
    members = getattr(command, "commands", {})
    sections = defaultdict(list)
    sections["Commands"] = [
        (name, _description(each).split("\n")[0]) for name, each in members.items()
    ]
    arguments = []
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            name = parameter.metavar or parameter.name.upper() + "..." * (parameter.nargs == -1)
            arguments.append(name)
            sections["Arguments"].append((name, parameter.help or ""))
        elif not parameter.hidden:
            title = parameter.rich_help_panel or "Options"
            sections[title].append((_usage(parameter), _explanation(parameter)))
    usage = " ".join(
        [context.command_path, "COMMAND" if members else command.options_metavar, *arguments]
    )
    sections["With any command"] = list(GLOBAL_OPTIONS.items())
    listed = "".join(section(title, entries) for title, entries in sections.items())
    return f"{usage}\n\n{_description(command)}\n{listed}".rstrip("\n")


def _description(command: Any) -> str:
    return inspect.cleandoc(command.help or "").replace("\b\n", "")


def _usage(option: Any) -> str:
    flags = ", ".join([*option.opts, *option.secondary_opts])
    if option.is_flag:
        return flags
    if isinstance(option.default, enum.Enum):
        return f"{flags} {'|'.join(each.value for each in type(option.default))}"
    return (
        f"{flags} {option.metavar or _PLACEHOLDERS.get(type(option.default), option.name.upper())}"
    )


def _explanation(option: Any) -> str:
    default = getattr(option.default, "value", option.default)
    has_default = default not in (None, "", (), []) and not option.is_flag
    notes = [f"default {default}"] * has_default + ["may be repeated"] * option.multiple
    return f"{option.help or ''} [{'; '.join(notes)}]".removesuffix(" []")
