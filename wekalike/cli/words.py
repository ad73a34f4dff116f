"""A typer command that carries WEKA-style words."""

from typing import Any, ClassVar

from typer.core import TyperCommand

from wekalike.scheme.base import Scheme


class WordsCommand(TyperCommand):
    """Leaves every word in `ctx.args`. Typer's own parser would drop the first `--`."""

    weka_options: ClassVar[type[Scheme] | None] = None
    """The options that the command takes out of its words, for its help."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.args = list(args)
        return args
