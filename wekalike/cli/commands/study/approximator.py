"""`wekalike study approximator`."""

from pathlib import Path
from typing import Annotated

import typer


def run(
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="A folder of NAME.arff files, in place of the bundled sets."
        ),
    ] = None,
    json: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write every figure to this file.")
    ] = None,
    repeats: Annotated[int, typer.Option(min=1, help="Cross-validations of each set.")] = 5,
    folds: Annotated[int, typer.Option(min=2, help="Folds of each cross-validation.")] = 10,
    seed: Annotated[
        int, typer.Option(min=-(2**31), max=2**31 - 1, help="Seed of the folds and the networks.")
    ] = 1,
) -> None:
    """Zeng and Martinez: can one network stand in for ten bagged ones?"""
    from wekalike.apps.studies.approximator.report import study_json, study_text
    from wekalike.apps.studies.approximator.study import find_sets, run_study
    from wekalike.files import declare_paths, write_text

    declare_paths(inputs=data.glob("*.arff") if data else [], outputs={"--json": json})
    study = run_study(find_sets(data), repeats, folds, seed)
    print(study_text(study), end="")
    if json:
        write_text(json, study_json(study))
