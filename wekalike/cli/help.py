"""Help, generated from the declarations of the options."""

import dataclasses
import textwrap
from collections.abc import Iterable

from wekalike.cli.subcommands import ROLES_TITLE, SUBCOMMANDS
from wekalike.discovery.registry import find
from wekalike.harness.options import ClassifierRun
from wekalike.harness.request import take_named_scheme
from wekalike.options.option import BoundOption, Option
from wekalike.options.words import OptionList
from wekalike.roles.options import Roles
from wekalike.scheme.base import Scheme
from wekalike.scheme.documentation import description
from wekalike.scheme.kind import kind_of
from wekalike.scheme.parsing import take_values

GLOBAL_OPTIONS = {
    "--threads N": "Use at most N threads (or set WEKALIKE_THREADS). Results stay the same.",
    "--plugins DIR": "Also look for schemes in DIR (or set WEKALIKE_PLUGINS).",
    "--encoding NAME": "Read data files in this encoding instead of UTF-8.",
    "--header-line N": "Line N of a CSV file names its columns; 0 if no line does.",
}
_WIDTH = 100
_TERM_WIDTH = 24
_OVERVIEW = """\
wekalike: WEKA's command line and learners, with no JVM.

  wekalike datasets iris                             copy the sample file iris.arff here
  wekalike -t iris.arff -W Bagging -- MLP            cross-validate bagged networks
  wekalike J48 -t data.csv -M 5 -d tree.model        train a tree and save it
  wekalike predict tree.model new.csv                apply the tree to new rows
  wekalike J48 -t export.csv -c Sold --infer-roles   learn from dates, prices and free text
  wekalike Normalize -i data.arff -o scaled.arff     run a filter
  wekalike weka.classifiers.trees.J48 -t data.arff   WEKA's own command lines work too
  wekalike J48 -h                                    list the options of a scheme or a command

A scheme is an algorithm with options, such as the classifier J48 or the filter Normalize.
"""


def help_text(scheme: type[Scheme] | None, words: list[str]) -> str:
    """The help of the scheme that a command line names, or the overview if it names none."""
    if scheme is None and words[:1] and not words[0].startswith("-"):
        scheme = find(words[0], Scheme)
    elif scheme is None:
        options = OptionList(words)
        take_values(ClassifierRun, options)
        scheme, _ = take_named_scheme(options)
    everywhere = section("With any command", GLOBAL_OPTIONS.items())
    if scheme is None:
        return _OVERVIEW + section("Commands", SUBCOMMANDS.items()) + everywhere
    text = f"{scheme.full_name()}\n\n{description(scheme)}\n"
    text += section("Options", map(_entry, scheme.declared_options()))
    if general := kind_of(scheme).general_options():
        takes_tail = any(bound.option.takes_tail for bound in scheme.declared_options())
        text += run_sections("General options" + ", before the first --" * takes_tail, general)
    return text + everywhere


def by_package(schemes: Iterable[type[Scheme]]) -> dict[str, list[type[Scheme]]]:
    """Packages and their members, both in the order of their names."""
    packages: dict[str, list[type[Scheme]]] = {}
    for scheme in sorted(schemes, key=lambda scheme: scheme.__name__):
        packages.setdefault(scheme.full_name().rpartition(".")[0], []).append(scheme)
    return dict(sorted(packages.items()))


def usage(bound: BoundOption) -> str:
    return f"{bound.flag} {bound.codec.placeholder}".rstrip()


def default_text(bound: BoundOption) -> str:
    """The default as it would be typed, or "" if there is none to speak of."""
    default = bound.default
    if bound.is_switch or default is None or default is dataclasses.MISSING:
        return ""
    values = default if bound.repeats else (default,)
    return ", ".join(
        type(value).__name__ if isinstance(value, Scheme) else _visible(bound.codec.text(value))
        for value in values
    )


def _visible(text: str) -> str:
    return text if text.isprintable() else repr(text)


def run_sections(title: str, run: type[Scheme]) -> str:
    """The options that a command line takes, with those of the roles under their own title."""
    roles = Roles.options_by_keyword() if issubclass(run, Roles) else {}
    own = [bound for bound in run.declared_options() if bound.keyword not in roles]
    return section(title, map(_entry, own)) + section(ROLES_TITLE, map(_entry, roles.values()))


def _entry(bound: BoundOption) -> tuple[str, str]:
    return usage(bound), explanation(bound.option, default_text(bound), repeats=bound.repeats)


def explanation(option: Option, default: str, *, repeats: bool) -> str:
    notes = [f"default {default}" if default else "", option.bounds(), "may be repeated" * repeats]
    return f"{option.help} [{'; '.join(filter(None, notes))}]".removesuffix(" []")


def section(title: str, entries: Iterable[tuple[str, str]]) -> str:
    """Terms and their explanations in two columns under a title, or "" if there are none."""
    indent = " " * _TERM_WIDTH
    lines = []
    for term, explanation in entries:
        lead = f"  {term}  ".ljust(_TERM_WIDTH)
        if len(lead) > _TERM_WIDTH:
            lines.append(lead.rstrip())
            lead = indent
        lines += textwrap.wrap(explanation, _WIDTH, initial_indent=lead, subsequent_indent=indent)
    return f"\n{title}:\n" + "\n".join(lines) + "\n" if lines else ""
