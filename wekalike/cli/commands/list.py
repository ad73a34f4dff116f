"""`wekalike list`."""

import sys

import typer

from wekalike.cli.help import by_package
from wekalike.discovery.registry import survey
from wekalike.scheme.documentation import description

app = typer.Typer()


@app.command()
def list_schemes() -> None:
    """Show every scheme by package, and any plugin that is broken or shadowed."""
    found = survey()
    width = max(len(scheme.__name__) for scheme in found.schemes)
    for package, members in by_package(found.schemes).items():
        print(package or "plugins")
        for scheme in members:
            summary = description(scheme).partition("\n")[0]
            print(f"  {scheme.__name__:<{width}}  {summary}")
    for problem in found.problems:
        print(f"wekalike: warning: {problem}", file=sys.stderr)
