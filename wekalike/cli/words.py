"""A typer command that carries WEKA-style words."""

from typing import Any

from typer.core import TyperCommand


class WordsCommand(TyperCommand):
    """Leaves every word in `ctx.args`. Typer's own parser would drop the first `--`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args[:1] in (["-h"], ["--help"]):
            return super().parse_args(ctx, args[:1])
        ctx.args = list(args)
        return args
