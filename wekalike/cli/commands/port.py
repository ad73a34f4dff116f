"""`wekalike port`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from wekalike.porting.report import port_report

app = typer.Typer()


@app.command()
def port(scripts: Annotated[list[Path], typer.Argument(help="Scripts that call WEKA.")]) -> None:
    """Say of each WEKA call in a script whether it will work, and how to write it for wekalike.

    The script is only read, never run.
    """
    sys.stdout.write("\n".join(map(port_report, scripts)))
