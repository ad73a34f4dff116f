"""`wekalike advise`."""

import json
from typing import Annotated

import typer

from wekalike.apps.advisor import advise as advise_on
from wekalike.cli.role_options import takes_roles
from wekalike.data import Header
from wekalike.discovery.dropins import plugin_folders
from wekalike.formats.source import default_encoding, default_header_line
from wekalike.harness.inputs import read_training_data
from wekalike.learners.classifier import Classifier
from wekalike.porting import quoting
from wekalike.roles.options import Roles
from wekalike_plugins.classifiers.meta.ensemble_selector import EnsembleSelector

app = typer.Typer()


@app.command()
@takes_roles
def advise(
    data: Annotated[str, typer.Argument(help="A data file with a nominal class.")],
    class_word: Annotated[
        str | None,
        typer.Option(
            "--class",
            "-c",
            metavar="CLASS",
            show_default="last",
            help="The class: a name, a position from 1, first or last.",
        ),
    ] = None,
    metric: Annotated[
        str | None,
        typer.Option(
            metavar="METRIC",
            help="What ranks the candidates, such as auc or f1. The default is accuracy or, if a "
            "label is rare, auc for two labels and balanced-accuracy for more.",
        ),
    ] = None,
    positive: Annotated[
        str | None,
        typer.Option(metavar="LABEL", help="The metric's label; by default the rarer of two."),
    ] = None,
    candidate: Annotated[
        list[str] | None,
        typer.Option(
            "--candidate", "-B", metavar="SCHEME", help='Also race this, such as "SMO -C 2".'
        ),
    ] = None,
    effort: Annotated[
        int | None,
        typer.Option(
            "--effort",
            "-E",
            min=0,
            help="Race longer: this many 5-fold cross-validations with 96 trees, in place of one "
            "of 3 folds with 24.",
        ),
    ] = None,
    budget: Annotated[
        float | None, typer.Option(help="Race for about this many seconds, in place of --effort.")
    ] = None,
    metatree: Annotated[
        str | None, typer.Option(metavar="FILE", help="A meta-tree from `wekalike study metatree`.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Seed of the folds and the ensembles.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")] = False,
    no_inference: Annotated[
        bool, typer.Option("--no-infer-roles", help="Give columns only the roles that are named.")
    ] = False,
    no_auto: Annotated[
        bool, typer.Option("--no-auto", help="Save the time of saying what Auto would gain.")
    ] = False,
    *,
    roles: Roles,
) -> None:
    """Say which ensemble suits a data set: RandomForest, Bagging, AdaBoostM1 or RandomSubSpace.

    A cross-validation race decides, beside the baseline ZeroR. The columns' roles are inferred.
    """
    roles = roles.replace(infer=not no_inference)
    rows = read_training_data(data, class_word, roles, schemes=[EnsembleSelector()])
    advice = advise_on(
        rows,
        metric=metric,
        positive=positive,
        candidates=candidate or (),
        effort=effort,
        budget=budget,
        metatree=metatree,
        seed=seed,
        auto=not no_auto,
    )
    words = ["-c", str(rows.header.class_position + 1)] if class_word else []
    words += _role_words(roles, rows.header)
    command = _command(advice.winner, data, words)
    if as_json:
        print(
            json.dumps(
                {**advice.as_dict(), "command": command if advice.beats_baseline else None},
                indent=2,
            )
        )
        return
    print(advice)
    is_open = advice.verdict == "too close to call" or not advice.beats_baseline
    if is_open and effort is None and budget is None:
        print("This was the short race. --effort 3 runs a longer one.\n")
    if advice.auto and advice.auto_gain and advice.auto_gain.is_likely:
        print(f"For Auto's blend:\n  {_command(advice.auto, data, words)}\n")
    if advice.beats_baseline:
        print(f"To build and evaluate it:\n  {command}")


def _role_words(roles: Roles, header: Header) -> list[str]:
    """The flags with which any scheme reads the file as the race did."""
    roles = roles.replace(infer=roles.infer and any(each.role for each in header.features))
    target = header.class_attribute
    # A scheme that can also predict numbers would take three or more for numbers.
    if target.role and len(target.labels) > 2 and target.name not in roles.nominal:
        roles = roles.replace(nominal=(*roles.nominal, target.name))
    return roles.options()


def _command(scheme: Classifier, path: str, general: list[str]) -> str:
    """Without roles and thresholds, the words from the scheme's name on are valid in WEKA too."""
    words = ["wekalike"]
    if default_encoding() != "utf-8":
        words += ["--encoding", default_encoding()]
    if default_header_line() is not None:
        words += ["--header-line", str(default_header_line())]
    words += [word for folder in plugin_folders() for word in ("--plugins", str(folder))]
    words += [scheme.full_name(), "-t", f"./{path}" if path.startswith("-") else path]
    return quoting.join([*words, *general, *scheme.options()])
