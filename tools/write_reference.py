"""Write docs/reference.md from the schemes' own declarations: python -m tools.write_reference."""

import re
from pathlib import Path

from wekalike.cli.help import by_package, default_text, usage
from wekalike.discovery.registry import built_in_schemes
from wekalike.learners.classifier import Classifier
from wekalike.options.option import BoundOption
from wekalike.scheme.base import Scheme
from wekalike.scheme.documentation import description
from wekalike.scheme.kind import built_in_kinds

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
_COMMON = ("debug", "skip_checks", "decimal_places", "batch_size")
_INTRODUCTION = """\
# Schemes and options

This page lists every built-in **scheme** with its options. A scheme is any algorithm that you can
name in a command, such as a classifier, a filter or a kernel. `wekalike J48 -h` prints the same
information for one scheme, and the [command line](command-line.md) page shows how to run it.

The **general options** come first. They are the same for all classifiers, all filters and so on,
and say which files to use and what to report. The schemes follow, grouped by their WEKA package. In
their tables, the flag is an option's name on the command line, and the keyword is its name in
[Python](python.md): `J48 -C 0.1` is `J48(confidence=0.1)`.

`python -m tools.write_reference` generates this page from the schemes' own declarations.
"""


def reference_text() -> str:
    packages = by_package(built_in_schemes(Scheme))
    common = list(Classifier.declared_options())
    parts = [
        _INTRODUCTION,
        *(
            f"## General options of {kind.base.__name__.lower()}s\n\n"
            + _table(list(general.declared_options()), keywords=False)
            for kind in built_in_kinds()
            if (general := kind.general_options())
        ),
        "## Options of every classifier\n\nThe tables of the schemes leave these options out. "
        "Every filter takes the first two as well.\n",
        _table(common),
    ]
    for package, members in packages.items():
        parts.append(f"## {package}\n")
        for scheme in members:
            own = [bound for bound in scheme.declared_options() if bound.keyword not in _COMMON]
            parts += [f"### {scheme.__name__}\n\n{description(scheme)}\n", _table(own)]
    return "\n".join(filter(None, parts))


def _table(options: list[BoundOption], *, keywords: bool = True) -> str:
    rows = [["Flag", "Keyword", "Default", "Meaning"], ["---"] * 4]
    for bound in options:
        bounds, default = bound.option.bounds(), default_text(bound)
        meaning = re.sub(r"([*_<])", r"\\\1", bound.option.help)
        meaning += f" It must be {bounds}." * bool(bounds) + " Repeatable." * bound.repeats
        rows.append(
            [f"`{usage(bound)}`", f"`{bound.keyword}`", default and f"`{default}`", meaning]
        )
    shown = rows if keywords else [[row[0], *row[2:]] for row in rows]
    lines = ("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in shown)
    return "".join(lines) if options else ""


if __name__ == "__main__":
    PAGE.write_text(reference_text(), encoding="utf-8")
