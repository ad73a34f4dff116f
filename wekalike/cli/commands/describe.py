"""`wekalike describe`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wekalike.cli.role_options import takes_roles
from wekalike.description.description import describe
from wekalike.files import declare_paths
from wekalike.roles.options import Roles

app = typer.Typer()


@app.command()
@takes_roles
def run(
    data: Annotated[str, typer.Argument(help="A data file.")],
    target: Annotated[
        str | None,
        typer.Option(
            "-c",
            "--class",
            metavar="CLASS",
            help="The class: a name, a position from 1, first or last.",
        ),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(
            "--html", metavar="FILE", help="Also write a page with a chart of each column."
        ),
    ] = None,
    *,
    roles: Roles,
) -> None:
    """Show each column's type, gaps and suggested role, and its distribution by class."""
    declare_paths(inputs=[data], outputs={"--html": html})
    description = describe(data, target, roles)
    sys.stdout.write(str(description))
    if html is not None:
        description.write_report(html)
