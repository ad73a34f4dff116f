"""`wekalike compare`."""

import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from wekalike.cli.role_options import takes_roles
from wekalike.cli.subcommand_options import options_by_flag
from wekalike.errors import OptionError, WekalikeError, did_you_mean
from wekalike.experiment.comparison.comparison import Comparison, check_layout
from wekalike.experiment.comparison.folder import REPORT
from wekalike.experiment.comparison.inputs import PerSet, named_sources, scheme_label
from wekalike.experiment.comparison.metrics import METRIC_NAMES
from wekalike.experiment.comparison.running import compare, load_comparison
from wekalike.experiment.comparison.toml_file import read_settings
from wekalike.formats.source import extension
from wekalike.guard import declare_own_folder
from wekalike.plots import check_file_format
from wekalike.roles.options import Roles
from wekalike.scheme.parsing import unknown_word

app = typer.Typer()

_DATA_ENDINGS = (".arff", ".csv", ".tsv", ".names", ".data", ".libsvm")
_VIEW = ("metric", "base", "alpha")
# An equals sign behind a flag is part of an option.
_NAMED_SCHEME = re.compile(r"((?:(?!\s-)[^=])+)=(.+)", re.DOTALL)


def _option(*flags: str, metavar: str, help: str, default: str = "", min: int | None = None) -> Any:
    """`default` is only shown: an option that is not typed leaves a TOML file's value in place."""
    return typer.Option(*flags, metavar=metavar, help=help, show_default=default or False, min=min)


@app.command(context_settings={"ignore_unknown_options": True})
@takes_roles
def run(
    context: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[[NAME=]SCHEME]... [FILE.toml]",
            help='A scheme with options is one word, in quotes: "Bagging -W J48".',
            show_default=False,
        ),
    ] = None,
    data: Annotated[
        list[str] | None,
        _option("-t", metavar="FILE", help='A data file, or a pattern such as "*.arff".'),
    ] = None,
    out: Annotated[
        Path | None, _option("--out", metavar="DIR", help="Keep the results here, and resume.")
    ] = None,
    runs: Annotated[
        int | None,
        _option(
            "--runs", metavar="N", help="Repetitions of the cross-validation.", default="10", min=1
        ),
    ] = None,
    folds: Annotated[
        int | None,
        _option(
            "-x",
            "--folds",
            metavar="N",
            help="Folds of each cross-validation.",
            default="10",
            min=2,
        ),
    ] = None,
    split: Annotated[
        float | None, _option("--split", metavar="PERCENT", help="Random splits in place of folds.")
    ] = None,
    group: Annotated[
        str | None,
        _option(
            "--group", metavar="COLUMN", help="Keep rows that agree in this column in one fold."
        ),
    ] = None,
    time: Annotated[
        str | None,
        _option(
            "--time",
            metavar="COLUMN",
            help="Test each fold on rows that come later in this column.",
        ),
    ] = None,
    targets: Annotated[
        list[str] | None,
        _option(
            "-c",
            "--class",
            metavar="[SET=]CLASS",
            help="The class: a name, a position from 1, first or last.",
        ),
    ] = None,
    positives: Annotated[
        list[str] | None,
        _option(
            "--positive",
            metavar="[SET=]LABEL",
            help="The positive label. By default, the rarer of two.",
        ),
    ] = None,
    metric: Annotated[
        str | None,
        _option(
            "--metric", metavar="METRIC", help=f"{', '.join(METRIC_NAMES)} or a result column."
        ),
    ] = None,
    base: Annotated[
        str | None,
        _option(
            "--base",
            metavar="SCHEME",
            help="Test the others against this scheme. By default, the first.",
        ),
    ] = None,
    alpha: Annotated[
        float | None,
        _option("--alpha", metavar="X", help="The significance level.", default="0.05"),
    ] = None,
    layout: Annotated[
        str | None,
        _option("--format", metavar="NAME", help="text, csv, markdown or latex.", default="text"),
    ] = None,
    figures: Annotated[
        Path | None, _option("--figures", metavar="DIR", help="Save each plot as a file here.")
    ] = None,
    figure_format: Annotated[
        str | None,
        _option("--figure-format", metavar="NAME", help="pdf, svg or png.", default="pdf"),
    ] = None,
    scheduler: Annotated[
        str | None, _option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    no_report: Annotated[bool, typer.Option("--no-report", help="Skip DIR/report.html.")] = False,
    *,
    roles: Roles,
) -> None:
    """Compare schemes over data sets by 10 times 10 folds, with corrected paired t-tests.

    wekalike compare -t a.arff -t b.arff --out DIR J48 "bagged=Bagging -W J48" RandomForest
    wekalike compare study.toml
    wekalike compare --out DIR --metric auc --format latex   (shows DIR, and runs nothing)
    """
    _refuse_flags(words or [], context)
    settings = _settings_from(words or [], data or [])
    if folds is not None or split is not None:
        settings |= {"folds": folds, "split": split}
    typed: dict[str, object] = {"out": out, "runs": runs, "group": group, "time": time}
    typed |= {"target": _per_set(targets, settings), "positive": _per_set(positives, settings)}
    typed |= {"metric": metric, "base": base, "alpha": alpha, "scheduler": scheduler}
    typed |= {"format": layout, "figures": figures, "figure-format": figure_format}
    typed["roles"] = roles if roles.are_given else None
    settings |= {key: value for key, value in typed.items() if value is not None}
    layout = settings.pop("format", "text")
    check_layout(layout)
    figures = settings.pop("figures", None)
    if figures is None and "figure-format" in settings:
        raise OptionError("--figure-format needs a folder: --figures DIR.")
    figure_format = settings.pop("figure-format", "pdf")
    if figures is not None:
        check_file_format(figure_format)
        if figures.exists() and not figures.is_dir():
            raise OptionError(f"{figures} is a file. Name a folder for the figures.")
    writes_report = settings.pop("report", True) and not no_report and "out" in settings
    if "out" in settings:
        declare_own_folder(settings["out"])
    comparison = _comparison(settings)
    sys.stdout.write(comparison.format(layout))
    sys.stdout.flush()  # The table need not wait for the plots.
    if writes_report:
        comparison.write_report(settings["out"] / REPORT)
    if figures is not None:
        declare_own_folder(figures)
        comparison.write_figures(figures, figure_format)
    if failures := len(comparison.failures):
        cells = len(comparison.datasets) * len(comparison.schemes)
        raise WekalikeError(f"{failures} of {cells} cells have no result; the table says why.")


def _refuse_flags(words: list[str], context: typer.Context) -> None:
    if flag := next((word for word in words if word.startswith("-")), None):
        flags = options_by_flag(context.command)
        may_be_a_schemes = not flag.startswith("--") and not did_you_mean(flag, flags)
        hint = ' A scheme and its options go in quotes: "J48 -M 3".' * may_be_a_schemes
        raise unknown_word("compare", flag, flags, hint)


def _settings_from(words: list[str], data: list[str]) -> dict[str, Any]:
    """A shell turns `-t *.arff` into one option and many words, so those count as data too."""
    files = [word for word in words if Path(word).is_file() or " " not in word]
    setups = [word for word in files if extension(word) == ".toml"]
    more_data = [word for word in files if extension(word) in _DATA_ENDINGS]
    if len(setups) > 1:
        raise OptionError("Name one TOML file at most.")
    settings = read_settings(Path(setups[0])) if setups else {}
    schemes = [word for word in words if word not in setups + more_data]
    typed = {"schemes": _named_schemes(schemes), "data": data + more_data}
    return settings | {key: value for key, value in typed.items() if value}


def _named_schemes(words: list[str]) -> dict[str, str]:
    schemes: dict[str, str] = {}
    for word in words:
        named = _NAMED_SCHEME.fullmatch(word)
        name, spec = (named[1].strip(), named[2]) if named else (scheme_label(word), word)
        if name in schemes:
            raise OptionError(f"Two schemes are named {name!r}. Drop or rename one.")
        schemes[name] = spec
    return schemes


def _per_set(words: list[str] | None, settings: dict[str, Any]) -> PerSet:
    """A word that starts with a data set's name and `=` is for that set, any other for the rest."""
    if not words or not any("=" in word for word in words):
        return words[-1] if words else None
    names = list(named_sources(settings.get("data", [])))
    own: dict[str, str] = {}
    common = None
    for word in words:
        if name := next((name for name in names if word.startswith(f"{name}=")), None):
            own[name] = word.removeprefix(f"{name}=")
        else:
            common = word
    if not own:
        return common
    return own if common is None else dict.fromkeys(names, common) | own


def _comparison(settings: dict[str, Any]) -> Comparison:
    if "out" in settings and settings.keys() <= {"out", *_VIEW}:
        view = {key: settings[key] for key in _VIEW if key in settings}
        return load_comparison(settings["out"]).view(**view)
    if "positive" in settings and "data" not in settings:
        raise OptionError("--positive is scored as the folds run. Name the data and the schemes.")
    return compare(**{"schemes": [], "data": [], **settings}, report=False)
