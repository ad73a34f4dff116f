"""A subcommand's help, in the layout of a scheme's."""

import inspect
from collections import defaultdict
from typing import Any

from wekalike.cli.help import GLOBAL_OPTIONS, explanation, run_sections, section
from wekalike.cli.subcommand_options import argument_name, arguments, declared


def subcommand_help(name: str, command: Any) -> str:
    members = getattr(command, "commands", {})
    sections = defaultdict(list)
    sections["Commands"] = [
        (word, _description(each).split("\n")[0]) for word, each in members.items()
    ]
    sections["Arguments"] = [
        (argument_name(each), declared(command, each)[0].help) for each in arguments(command)
    ]
    for option in command.params:
        if option.param_type_name == "option" and not option.hidden:
            sections[option.rich_help_panel or "Options"].append(_entry(command, option))
    listed = "".join(section(title, entries) for title, entries in sections.items())
    if weka_options := getattr(command, "weka_options", None):
        listed += run_sections("Options", weka_options)
    options = "COMMAND" if members else command.options_metavar
    usage = " ".join(["wekalike", name, options, *map(argument_name, arguments(command))])
    everywhere = section("With any command", GLOBAL_OPTIONS.items())
    return f"{usage}\n\n{_description(command)}\n{listed}{everywhere}"


def _description(command: Any) -> str:
    """Example commands are indented, as in a scheme's help."""
    return inspect.cleandoc(command.help or "").replace("\nwekalike ", "\n  wekalike ")


def _entry(command: Any, parameter: Any) -> tuple[str, str]:
    flags = ", ".join(sorted(parameter.opts, key=lambda flag: flag.startswith("--")))
    if parameter.is_flag:
        return flags, parameter.help
    option, codec = declared(command, parameter)
    default = getattr(parameter.default, "value", parameter.default)
    if isinstance(parameter.show_default, str):
        default = parameter.show_default
    text = explanation(option, "" if default is None else str(default), repeats=parameter.multiple)
    return f"{flags} {parameter.metavar or codec.placeholder}", text
