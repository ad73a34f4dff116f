"""`wekalike compare`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from wekalike.errors import OptionError, WekalikeError
from wekalike.experiment.comparison.comparison import Comparison, check_layout
from wekalike.experiment.comparison.folder import REPORT
from wekalike.experiment.comparison.metrics import SHORT_NAMES
from wekalike.experiment.comparison.running import compare, load_comparison
from wekalike.experiment.comparison.toml_file import read_settings
from wekalike.formats.source import extension
from wekalike.guard import declare_own_folder

app = typer.Typer()

_DATA_ENDINGS = (".arff", ".csv", ".tsv", ".names", ".data", ".libsvm")
_VIEW = ("metric", "base", "alpha")


def _option(*flags: str, metavar: str, help: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help, show_default=False)


@app.command(context_settings={"ignore_unknown_options": True})
def run(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SCHEME]... [FILE.toml]",
            help='A scheme with options is one word, in quotes: "Bagging -W J48".',
            show_default=False,
        ),
    ] = None,
    data: Annotated[
        list[str] | None, _option("-t", metavar="FILE", help="A data set; may be repeated.")
    ] = None,
    out: Annotated[
        Path | None, _option("--out", metavar="DIR", help="Keep the results here, and resume.")
    ] = None,
    runs: Annotated[int | None, _option("--runs", metavar="N", help="Repetitions (10).")] = None,
    folds: Annotated[int | None, _option("-x", "--folds", metavar="N", help="Folds (10).")] = None,
    split: Annotated[
        float | None, _option("--split", metavar="PERCENT", help="Random splits in place of folds.")
    ] = None,
    target: Annotated[
        str | None,
        _option("-c", "--class", metavar="CLASS", help="A number from 1, first, last or a name."),
    ] = None,
    metric: Annotated[
        str | None,
        _option("--metric", metavar="NAME", help=f"{', '.join(SHORT_NAMES)} or a result column."),
    ] = None,
    base: Annotated[
        str | None, _option("--base", metavar="SCHEME", help="Test against this one (the first).")
    ] = None,
    alpha: Annotated[
        float | None, _option("--alpha", metavar="X", help="The significance level (0.05).")
    ] = None,
    layout: Annotated[
        str | None, _option("--format", metavar="NAME", help="text, csv, markdown or latex.")
    ] = None,
    scheduler: Annotated[
        str | None, _option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    no_report: Annotated[bool, typer.Option("--no-report", help="Skip DIR/report.html.")] = False,
) -> None:
    """Compare schemes over data sets by 10 times 10 folds, with corrected paired t-tests.

    wekalike compare -t a.arff -t b.arff --out DIR J48 "Bagging -W J48" RandomForest
    wekalike compare study.toml
    wekalike compare --out DIR --metric auc --format latex   (shows DIR, and runs nothing)
    """
    settings = _settings_from(words or [], data or [])
    if folds is not None or split is not None:
        settings |= {"folds": folds, "split": split}
    typed: dict[str, object] = {
        "out": out,
        "runs": runs,
        "target": target,
        "scheduler": scheduler,
        "format": layout,
    }
    typed |= {"metric": metric, "base": base, "alpha": alpha}
    settings |= {key: value for key, value in typed.items() if value is not None}
    layout = settings.pop("format", "text")
    check_layout(layout)
    writes_report = settings.pop("report", True) and not no_report and "out" in settings
    if "out" in settings:
        declare_own_folder(settings["out"])
    comparison = _comparison(settings)
    sys.stdout.write(comparison.format(layout))
    sys.stdout.flush()  # The table need not wait for the plots.
    if writes_report:
        comparison.write_report(settings["out"] / REPORT)
    if failures := len(comparison.failures):
        cells = len(comparison.datasets) * len(comparison.schemes)
        raise WekalikeError(f"{failures} of {cells} cells have no result; the table says why.")


def _settings_from(words: list[str], data: list[str]) -> dict[str, Any]:
    """A shell turns `-t *.arff` into one option and many words, so those count as data too."""
    if flags := [word for word in words if word.startswith("-")]:
        raise OptionError(
            f"compare has no option {flags[0]}; `wekalike compare -h` lists them. "
            'A scheme and its options go in quotes: "J48 -M 3".'
        )
    files = [word for word in words if Path(word).is_file() or " " not in word]
    setups = [word for word in files if extension(word) == ".toml"]
    more_data = [word for word in files if extension(word) in _DATA_ENDINGS]
    if len(setups) > 1:
        raise OptionError("Name one TOML file at most.")
    settings = read_settings(Path(setups[0])) if setups else {}
    schemes = [word for word in words if word not in setups + more_data]
    typed = {"schemes": schemes, "data": data + more_data}
    return settings | {key: value for key, value in typed.items() if value}


def _comparison(settings: dict[str, Any]) -> Comparison:
    if "out" in settings and settings.keys() <= {"out", *_VIEW}:
        view = {key: settings[key] for key in _VIEW if key in settings}
        return load_comparison(settings["out"]).view(**view)
    return compare(**{"schemes": [], "data": [], **settings}, report=False)
