"""The commands that WEKA does not have. Each is the `app` of a module in `commands`."""

import importlib
from typing import Any

from wekalike.errors import OptionError

_HELP = ["-h", "--help"]

SUBCOMMANDS = {
    "list": "Show every scheme.",
    "datasets": "List the bundled data sets, or copy some into the current folder.",
    "describe": "Show each column's type, gaps, suggested role and distribution by class.",
    "predict": "Apply a saved model to a file, as CSV.",
    "explain": "Rank the columns by how much a saved model relies on them.",
    "compare": "Compare schemes over data sets, with significance tests.",
    "advise": "Say which ensemble suits a data set.",
    "distill": "Replace an ensemble with one small network, and show the trade.",
    "export": "Write a saved network as ONNX.",
    "study": "Rerun a published study.",
    "plugin": "Start or check a plugin.",
    "exec": "Run a WEKA script unedited, with no Java.",
    "port": "Report how a WEKA script would fare, without running it.",
}


def run_subcommand(name: str, words: list[str]) -> int:
    app = importlib.import_module(f"wekalike.cli.commands.{name}").app
    import typer.main

    command = typer.main.get_command(app)
    command.params = [param for param in command.params if "completion" not in (param.name or "")]
    _use_our_help(command)
    if not words and hasattr(command, "commands"):
        words = ["-h"]
    try:
        with command.make_context(f"wekalike {name}", words, help_option_names=_HELP) as context:
            command.invoke(context)
    except typer.Exit as ending:
        return ending.exit_code
    except _usage_error() as error:
        path = error.ctx.command_path if error.ctx else f"wekalike {name}"
        refusal = error.format_message().rstrip(".")
        raise OptionError(
            f"{refusal}{'.' * (refusal[-1:] != '?')} `{path} -h` lists its options."
        ) from None
    return 0


def _usage_error() -> Any:
    """Typer exports only this subclass of it."""
    import typer

    return typer.BadParameter.__base__


def _use_our_help(command: Any) -> None:
    def get_help(context: Any) -> str:
        from wekalike.cli.subcommand_help import subcommand_help

        return subcommand_help(context)

    command.get_help = get_help
    for member in getattr(command, "commands", {}).values():
        _use_our_help(member)
