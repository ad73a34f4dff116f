"""Write docs/missing-classes.md, and given WEKA's jar also the list of classes behind it.

python -m tools.write_missing_classes
WEKA="java -cp weka.jar" python -m tools.write_missing_classes weka.jar
"""

import itertools
import re
import sys
import zipfile
from pathlib import Path

from tools.programs import run_weka
from wekalike import Scheme
from wekalike.discovery import weka_classes
from wekalike.discovery.registry import built_in_schemes

PAGE = Path(__file__).parent.parent / "docs" / "missing-classes.md"
_LISTING = ["weka.Run", "-match-anywhere", "-do-not-prompt-if-multiple-matches"]
_PACKAGES = [
    "associations",
    "attributeSelection",
    "classifiers",
    "clusterers",
    "converters",
    "datagenerators",
    "filters",
]
_CHOICES = "weka/gui/GenericObjectEditor.props"
_PART = re.compile(
    r"weka\.(attributeSelection|core(\.(converters|neighboursearch|stemmers|stopwords|tokenizers))?"
    r"|classifiers\.(functions\.supportVector|bayes\.net\.\w+(\.\w+)?|evaluation\.\S+))\.[A-Z]\w*"
)
# The editors' list is older than these.
_NEWER_PART = re.compile(
    r"weka\.core\.((?!Normalizable)\w+Distance|neighboursearch\.Filtered\w+"
    r"|stopwords\.(?!Abstract|StopwordsHandler)\w+|tokenizers\.\w*NGramTokenizer)"
)
_INTRODUCTION = """\
# WEKA classes that wekalike lacks

This page lists the classes of WEKA 3.9.7 that wekalike does not have. It covers the classes that
you can run or give as an option, such as learners, filters and kernels. Where a name follows in
brackets, wekalike has that class, and it does the same job.

The list leaves out WEKA's optional packages. Of those, wekalike has only the classes that are in
the [reference](reference.md).

You can supply a missing class as a [plugin](plugins.md). If you give the plugin the class's name,
commands that use WEKA's full name for the class will find it.

`python -m tools.write_missing_classes` generates this page from the classes in WEKA's jar.

| Package | Missing |
|---|---|
"""


def classes_in(jar: Path) -> list[str]:
    """What weka.Run can start, and the parts that WEKA's editors offer."""
    listings = (run_weka([*_LISTING, package], Path()).out for package in _PACKAGES)
    runnable = re.findall(r"\d+\) (weka\.\S+)", "".join(listings))
    with zipfile.ZipFile(jar) as archive:
        present = set(archive.namelist())
        offered = re.findall(r"^ (weka[\w.]+)", archive.read(_CHOICES).decode(), re.MULTILINE)
    newer = (name.removesuffix(".class").replace("/", ".") for name in present)
    names = {*runnable, *filter(_NEWER_PART.fullmatch, newer), *filter(_PART.fullmatch, offered)}
    return sorted(name for name in names if f"{name.replace('.', '/')}.class" in present)


def page_text() -> str:
    ours = {scheme.full_name() for scheme in built_in_schemes(Scheme)}
    missing = sorted(
        (*known.name.rsplit(".", 1), known.substitute)
        for known in weka_classes.all_classes()
        if known.name not in ours
    )
    rows = (
        f"| `{package}` | {', '.join(_entry(*each[1:]) for each in group)} |\n"
        for package, group in itertools.groupby(missing, lambda each: each[0])
    )
    return _INTRODUCTION + "".join(rows)


def _entry(name: str, substitute: str) -> str:
    return f"{name} ({substitute})" if substitute else name


if __name__ == "__main__":
    if sys.argv[1:]:
        head = "# Written by `python -m tools.write_missing_classes` from WEKA 3.9.7's jar."
        weka_classes.LIST.write_text("\n".join([head, *classes_in(Path(sys.argv[1])), ""]))
    PAGE.write_text(page_text(), encoding="utf-8")
