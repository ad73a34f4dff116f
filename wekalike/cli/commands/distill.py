"""`wekalike distill`."""

from typing import Annotated

import typer

from wekalike.cli.words import WordsCommand
from wekalike.errors import OptionError
from wekalike.options.codecs import FILE, OUTPUT_FILE, text_codec
from wekalike.options.option import Option
from wekalike.options.words import OptionList
from wekalike.roles.options import Roles
from wekalike.scheme.base import Scheme
from wekalike.scheme.parsing import UnknownFlagError, take_values, unknown_word
from wekalike.scheme.paths import declare_options

app = typer.Typer()


class DistillRun(Roles):
    training_file: Annotated[str, Option("-t", "Training data.", codec=FILE)]
    class_position: Annotated[
        str | None,
        Option(
            "-c",
            "The class: a name, a position from 1, first or last. By default, the last attribute.",
            codec=text_codec("CLASS", str),
        ),
    ] = None
    folds: Annotated[int, Option("-x", "Folds of the cross-validation.", min=2)] = 10
    seed: Annotated[int, Option("-s", "Seed of the folds.")] = 1
    save_file: Annotated[
        str | None, Option("-d", "Save the student, trained on all rows.", codec=OUTPUT_FILE)
    ] = None
    metric: Annotated[
        str | None,
        Option(
            "--metric",
            "Also compare by this metric, such as f1. By default, one that fits the class.",
            codec=text_codec("METRIC", str),
        ),
    ] = None
    positive: Annotated[
        str | None,
        Option(
            "--positive",
            "The positive label. By default, the rarer of two.",
            codec=text_codec("LABEL", str),
        ),
    ] = None
    no_inference: Annotated[
        bool, Option("--no-infer-roles", "Give columns only the roles that are named.")
    ] = False


class _DistillCommand(WordsCommand):
    weka_options = DistillRun


@app.command(cls=_DistillCommand, options_metavar="-t DATA [OPTIONS] [TEACHER...]")
def distill(context: typer.Context) -> None:
    """Replace an ensemble, the teacher, with one small network, the student, and compare the two.

    wekalike distill -t data.arff -d student.model RandomForest -I 200
    wekalike distill -t data.arff -H 64 Bagging -- MLP
    wekalike distill -t export.csv -c Churned -d small.model Auto

    The teacher and its options come last. The default teacher is Bagging over the MLP.
    The student's options (`wekalike Approximator -h`) go before the teacher's name.
    The roles of columns are inferred, but in an ARFF file only with --infer-roles.
    """
    from wekalike.apps.distiller.distillation import distill as distill_on
    from wekalike.apps.distiller.report import distillation_text
    from wekalike.evaluation.metrics import choose_scorer
    from wekalike.formats.source import extension
    from wekalike.harness.inputs import read_training_data
    from wekalike.store import check_model_path, save_model
    from wekalike_plugins.classifiers.meta.approximator import Approximator

    words = OptionList(context.args)
    values = take_values(DistillRun, words)
    try:
        scheme = Approximator.from_options(_with_teacher_apart(Approximator, words.remaining()))
    except UnknownFlagError as error:
        if not error.refusal.startswith(f"{Approximator.__name__} "):
            raise
        options = (*DistillRun.declared_options(), *Approximator.declared_options())
        raise unknown_word("distill", error.word or "", (each.flag for each in options)) from None
    if "training_file" not in values:
        raise OptionError("Name the training data with -t.")
    run = DistillRun(**values)
    if run.save_file:
        check_model_path(run.save_file)
    declare_options(run, scheme)
    infers = run.infer or not (run.no_inference or extension(run.training_file) == ".arff")
    roles = run.replace(infer=infers)
    data = read_training_data(run.training_file, run.class_position, roles, schemes=[scheme])
    scorer = choose_scorer(data, run.metric, run.positive)
    distillation = distill_on(scheme, data, run.folds, run.seed)
    if run.save_file:
        save_model(distillation.student, run.save_file)
    print(distillation_text(distillation, scorer), end="")


def _with_teacher_apart(student: type[Scheme], words: list[str]) -> list[str]:
    """Put the `--` that a scheme wants between its options and the name of its base."""
    word_counts = {bound.flag: 1 if bound.is_switch else 2 for bound in student.declared_options()}
    word_counts[""] = 1  # the gaps that our own options have left
    place = 0
    while place < len(words) and words[place] in word_counts:
        place += word_counts[words[place]]
    options, rest = words[:place], words[place:]
    return [*options, "--", *rest] if rest and not rest[0].startswith("-") else words
