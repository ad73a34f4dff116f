"""`wekalike study metatree`."""

from pathlib import Path
from typing import Annotated

import typer


def run(
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="A folder with train/ and test/, in place of the bundled sets."
        ),
    ] = None,
    json: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write every figure to this file.")
    ] = None,
    output: Annotated[
        Path,
        typer.Option(
            metavar="DIR",
            help="The folder for the meta-data, meta-trees and plots. They replace those of an "
            "earlier run.",
        ),
    ] = Path("metatree-study"),
    samples: Annotated[
        int, typer.Option(min=1, help="Samples of each training set; a test set gets a quarter.")
    ] = 20,
    seed: Annotated[
        int, typer.Option(min=-(2**31), max=2**31 - 1, help="Seed of the samples and the folds.")
    ] = 1,
) -> None:
    """Kokol and Stiglic: does the size of a decision tree tell which ensemble wins?"""
    from wekalike.apps.studies.metatree.files import output_files, write_study
    from wekalike.apps.studies.metatree.report import study_json, study_text
    from wekalike.apps.studies.metatree.sets import find_sets
    from wekalike.apps.studies.metatree.study import run_study
    from wekalike.files import declare_paths, write_text
    from wekalike.parallel import thread_count

    sets = find_sets(data)
    files = output_files(output)
    output.mkdir(parents=True, exist_ok=True)
    declare_paths(inputs=sets.files, outputs={"--output": files, "--json": json})
    study = run_study(sets, samples, seed, processes=thread_count())
    write_study(study, output)
    if json:
        write_text(json, study_json(study))
    print(study_text(study))
    print(f"Written to {output}: {', '.join(path.name for path in files)}")
