"""The commands that WEKA does not have. Each is the `app` of a module in `commands`."""

import importlib
import sys
from typing import Any

from wekalike.errors import OptionError, did_you_mean

HELP_FLAGS = {"-h", "-help", "--help"}
ROLES_TITLE = "Roles of columns"

SUBCOMMANDS = {
    "list": "Show every scheme.",
    "datasets": "List the bundled data sets, or copy some into the current folder.",
    "describe": "Show each column's type, gaps, suggested role and distribution by class.",
    "predict": "Apply a saved model to a file, and print the predictions as CSV.",
    "explain": "Rank the columns by how much a saved model relies on them.",
    "compare": "Compare schemes over data sets, with significance tests.",
    "advise": "Say which ensemble suits a data set.",
    "distill": "Replace an ensemble with one small network, and compare the two.",
    "export": "Write a saved network as ONNX.",
    "study": "Rerun a published study.",
    "plugin": "Start or check a plugin.",
    "exec": "Run a WEKA script unedited, with no Java.",
    "port": "Say whether a WEKA script will work, without running it.",
}


def run_subcommand(name: str, words: list[str]) -> int:
    name, command, words = _innermost(name, words)
    own_words = words[:1] if name == "exec" else words  # The rest are the script's.
    if HELP_FLAGS.intersection(own_words) or hasattr(command, "commands"):
        from wekalike.cli.subcommand_help import subcommand_help

        sys.stdout.write(subcommand_help(name, command))
        return 0
    import typer

    try:
        with command.make_context(f"wekalike {name}", list(words)) as context:
            command.invoke(context)
    except typer.Exit as ending:
        return ending.exit_code
    except _usage_error() as error:
        from wekalike.cli.subcommand_options import raise_first_mistake

        raise_first_mistake(name, command, words)
        raise OptionError(error.format_message()) from None
    return 0


def _innermost(name: str, words: list[str]) -> tuple[str, Any, list[str]]:
    """The full name, such as `plugin new`, typer's command of that name, and its words."""
    app = importlib.import_module(f"wekalike.cli.commands.{name}").app
    import typer.main

    command: Any = typer.main.get_command(app)
    command.params = [param for param in command.params if "completion" not in (param.name or "")]
    members = getattr(command, "commands", None)
    if not members or not words or words[0] in HELP_FLAGS:
        return name, command, words
    if words[0] not in members:
        hint = did_you_mean(words[0], members) or f" It has: {', '.join(members)}."
        raise OptionError(f"{name} has no command {words[0]!r}.{hint}")
    return f"{name} {words[0]}", members[words[0]], words[1:]


def _usage_error() -> Any:
    """Typer exports only this subclass of it."""
    import typer

    return typer.BadParameter.__base__
