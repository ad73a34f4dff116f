"""`wekalike explain`."""

from typing import Annotated

import typer

from wekalike.apps import importance
from wekalike.evaluation.metrics import METRICS
from wekalike.files import declare_paths
from wekalike.formats.new_rows import NewRows
from wekalike.learners.classifier import Fitted
from wekalike.store import load_model

app = typer.Typer()


@app.command()
def explain(
    model: Annotated[str, typer.Argument(help="A model saved with -d.")],
    data: Annotated[
        str, typer.Argument(help="Rows with their class, ideally ones that the model has not seen.")
    ],
    *,
    metric: Annotated[
        str | None,
        typer.Option(
            metavar="METRIC", help=f"{', '.join(METRICS)}. By default, one that fits the class."
        ),
    ] = None,
    positive: Annotated[
        str | None,
        typer.Option(metavar="LABEL", help="The positive label. By default, the rarer of two."),
    ] = None,
    repeats: Annotated[
        int, typer.Option(min=2, max=10_000, help="Shuffles of each column.")
    ] = importance.DEFAULT_REPEATS,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Seed of the shuffles.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON for programs.")] = False,
) -> None:
    """Rank the columns by how much worse a model scores when each is shuffled."""
    declare_paths(inputs=[model, data], outputs={})
    fitted = load_model(model, Fitted)
    rows = NewRows(data, fitted.header).arranged(fitted.inputs)
    found = importance.explain(
        fitted, rows, metric=metric, positive=positive, repeats=repeats, seed=seed
    )
    print(found.to_json() if as_json else found)
