"""`wekalike list`."""

import itertools
import sys

import typer

from wekalike.cli.help import description
from wekalike.scheme.base import Scheme
from wekalike.scheme.programs import all_programs
from wekalike.scheme.registry import survey

app = typer.Typer()


@app.command()
def list_schemes() -> None:
    """Show every scheme by package, and any plugin that is broken or shadowed."""
    found = survey()
    schemes = sorted(
        [*found.schemes, *all_programs()], key=lambda scheme: (_package(scheme), scheme.__name__)
    )
    width = max(len(scheme.__name__) for scheme in schemes)
    for package, members in itertools.groupby(schemes, key=_package):
        print(package or "plugins")
        for scheme in members:
            summary = description(scheme).partition("\n")[0]
            print(f"  {scheme.__name__:<{width}}  {summary}")
    for problem in found.problems:
        print(f"wekalike: warning: {problem}", file=sys.stderr)


def _package(scheme: type[Scheme]) -> str:
    return scheme.full_name().rpartition(".")[0]
