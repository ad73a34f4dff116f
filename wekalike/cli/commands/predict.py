"""`wekalike predict`."""

import sys
from typing import Annotated

import typer

from wekalike.files import declare_paths, write_text
from wekalike.formats.output import SEPARATORS, check_output_name, output_separator
from wekalike.harness.prediction_table import prediction_table
from wekalike.learners.classifier import Fitted
from wekalike.spreadsheet import csv_text
from wekalike.store import load_model

app = typer.Typer()


@app.command()
def predict(
    model: Annotated[str, typer.Argument(help="A model saved with -d.")],
    data: Annotated[str, typer.Argument(help="The rows. They need no class column.")],
    keep: Annotated[
        list[str] | None,
        typer.Option("--keep", "--id", "-k", help="Copy this column, such as an ID. Repeatable."),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", help="Write here instead of to stdout.")
    ] = None,
) -> None:
    """Print each row's number, predicted label and class probabilities as CSV.

    Columns are matched with the model's by name, and others are ignored.
    """
    check_output_name(output, "predict", tuple(SEPARATORS))
    declare_paths(inputs=[model, data], outputs={"-o": output})
    text = csv_text(
        prediction_table(load_model(model, Fitted), data, keep or []), output_separator(output)
    )
    if output is None:
        sys.stdout.write(text)
    else:
        write_text(output, text)
