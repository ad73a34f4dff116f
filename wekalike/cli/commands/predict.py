"""`wekalike predict`."""

import sys
from typing import Annotated

import typer

from wekalike.clustering.clusterer import FittedClusterer
from wekalike.errors import OptionError
from wekalike.files import declare_paths, write_text
from wekalike.formats.output import SEPARATORS, check_output_name, output_separator
from wekalike.harness.prediction_table import chosen_threshold, cluster_table, prediction_table
from wekalike.learners.classifier import Fitted
from wekalike.spreadsheet import csv_text
from wekalike.store import load_model, require_kind
from wekalike.terminal import printable

app = typer.Typer()


@app.command()
def predict(
    model: Annotated[str, typer.Argument(help="A model saved with -d.")],
    data: Annotated[str, typer.Argument(help="A data file, which needs no class column.")],
    *,
    keep: Annotated[
        list[str] | None,
        typer.Option("--keep", "--id", "-k", metavar="COLUMNS", help="Copy these columns too."),
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(help="Predict the positive label from this probability up.")
    ] = None,
    positive: Annotated[
        str | None,
        typer.Option(
            metavar="LABEL", help="The positive label. By default, the rarer of two in training."
        ),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write here instead of to standard output."
        ),
    ] = None,
) -> None:
    """Print each row's number, predicted label and class probabilities as CSV.

    A clusterer gives each row's cluster and, if it has a density, the probability of each cluster.
    Columns are matched with the model's by name, and others are ignored. Columns that the model
    knows as IDs are copied.
    """
    check_output_name(output, "predict", tuple(SEPARATORS))
    declare_paths(inputs=[model, data], outputs={"-o": output})
    fitted = load_model(model)
    if isinstance(fitted, FittedClusterer):
        if threshold is not None or positive is not None:
            raise OptionError("A clusterer has no positive label. Drop --threshold and --positive.")
        table = cluster_table(fitted, data, keep or [])
    else:
        fitted = require_kind(fitted, Fitted, model)
        rule = chosen_threshold(fitted, threshold, positive)
        table = prediction_table(fitted, data, keep or [], rule)
        if rule is not None:
            label = printable(fitted.header.classes[rule.label])
            note = f"Predicting {label} where its probability is at least {rule.value:g}."
            print(f"wekalike: {note}", file=sys.stderr)
    text = csv_text(table, output_separator(output))
    if output is None:
        sys.stdout.write(text)
    else:
        write_text(output, text)
