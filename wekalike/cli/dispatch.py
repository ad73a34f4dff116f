"""Deciding from the first word what a command line is. Only subcommands pay for typer."""

import itertools
import sys

from wekalike import __version__
from wekalike.cli.subcommands import HELP_FLAGS, SUBCOMMANDS, run_subcommand
from wekalike.discovery.registry import find
from wekalike.errors import OptionError, did_you_mean
from wekalike.learners.classifier import Classifier
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import kind_of


def dispatch(words: list[str]) -> int:
    first, *rest = words or ["--help"]
    if first in SUBCOMMANDS:
        return run_subcommand(first, rest)
    if first == "help" and rest and rest[0] in SUBCOMMANDS:
        return run_subcommand(rest[0], ["-h"] if rest[0] == "exec" else [*rest[1:], "-h"])
    if first == "--version":
        print(f"wekalike {__version__}")
    elif first == "weka.Run":
        from wekalike.cli.weka_run import choose_scheme

        if chosen := choose_scheme(rest):
            _run_scheme(*chosen)
    elif first == "weka.classifiers.Evaluation" and rest:
        _run_scheme(find(rest[0], Classifier), rest[1:])
    elif first == "help" and rest and not rest[0].startswith("-"):
        _run_scheme(find(rest[0], Scheme), ["-h"])
    elif first.startswith("-") or first == "help":
        _run_scheme(None, ["-h", *rest] if first == "help" else [first, *rest])
    else:
        _run_scheme(_find_first_word(first), rest)
    return 0


def _find_first_word(word: str) -> type[Scheme]:
    try:
        return find(word, Scheme)
    except OptionError:
        may_be_command = word.islower() or word.lower() in SUBCOMMANDS
        if may_be_command and (hint := did_you_mean(word, SUBCOMMANDS)):
            raise OptionError(f"There is no command or scheme named {word!r}.{hint}") from None
        raise


def _run_scheme(scheme: type[Scheme] | None, words: list[str]) -> None:
    if HELP_FLAGS.intersection(words):
        from wekalike.cli.help import help_text

        sys.stdout.write(help_text(scheme, [word for word in words if word not in HELP_FLAGS]))
    else:
        scheme = scheme or _saved_scheme(words)
        kind_of(scheme or Classifier).run(scheme, words)


def _saved_scheme(words: list[str]) -> type[Scheme] | None:
    """What `-l` holds, unless that is a classifier, which its own run finds out."""
    if not (path := dict(itertools.pairwise(words)).get("-l")):
        return None
    from wekalike.store import saved_scheme

    scheme = saved_scheme(path)
    return None if scheme is None or issubclass(scheme, Classifier) else scheme
