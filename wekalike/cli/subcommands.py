"""The commands that WEKA does not have. Each is the `app` of a module in `commands`."""

import importlib

SUBCOMMANDS = {
    "list": "Show every scheme.",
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
    try:
        command.main(words, f"wekalike {name}", help_option_names=["-h", "--help"])
    except SystemExit as ending:
        _raise_what_typer_caught(ending)
        return ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    return 0


def _raise_what_typer_caught(ending: BaseException) -> None:
    """A closed pipe and a signal are to end a subcommand as they end any other run."""
    cause = ending.__context__
    while cause is not None:
        if isinstance(cause, BrokenPipeError | KeyboardInterrupt):
            raise cause from None
        cause = cause.__context__
