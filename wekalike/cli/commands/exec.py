"""`wekalike exec`."""

import typer

from wekalike.cli.words import WordsCommand
from wekalike.errors import OptionError
from wekalike.porting.launch import become_script
from wekalike.scheme.parsing import unknown_word

app = typer.Typer()


@app.command(cls=WordsCommand, options_metavar="COMMAND...")
def run_script(ctx: typer.Context) -> None:
    """Run a command with a `java` on its PATH that answers WEKA calls with wekalike.

    Other calls go to the real Java, if there is one. Example: wekalike exec bash experiment.sh
    """
    command = ctx.args[1:] if ctx.args[:1] == ["--"] else ctx.args
    if not command or not command[0]:
        raise OptionError("Name what to run, as in: wekalike exec bash experiment.sh")
    if ctx.args[0] != "--" and command[0].startswith("-"):
        raise unknown_word("exec", command[0], ())
    become_script(command)
