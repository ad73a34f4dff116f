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

    The script is only read, never run. The status is 1 if any call will not work.
    """
    reports = list(map(port_report, scripts))
    sys.stdout.write("\n".join(report.text for report in reports))
    raise typer.Exit(int(any(report.has_failures for report in reports)))
