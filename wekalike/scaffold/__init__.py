"""Writing a new plugin package from the templates in this folder."""

import enum
import keyword
import re
from dataclasses import dataclass
from pathlib import Path
from string import Template

from wekalike import plugin
from wekalike.discovery.sources import built_in_entries
from wekalike.errors import OptionError
from wekalike.files import write_text
from wekalike.scheme.names import BUILT_IN_PACKAGE, readings, snake_case

_TEMPLATES = Path(__file__).parent


class PluginKind(enum.Enum):
    CLASSIFIER = "classifier"
    META = "meta"
    FILTER = "filter"
    CLUSTERER = "clusterer"
    ASSOCIATOR = "associator"


_USES = {
    PluginKind.CLASSIFIER: ("wekalike datasets iris", "wekalike Bagging -t iris.arff -W {}"),
    PluginKind.META: ("wekalike datasets iris", "wekalike {} -t iris.arff -W J48"),
    PluginKind.CLUSTERER: ("wekalike datasets iris", "wekalike {} -t iris.arff -c last"),
    PluginKind.ASSOCIATOR: ("wekalike datasets vote", "wekalike {} -t vote.arff"),
    PluginKind.FILTER: ("wekalike datasets iris", "wekalike {} -i iris.arff"),
}


@dataclass(frozen=True)
class NewPlugin:
    """The package that has been written."""

    scheme: str
    folder: Path
    source: Path
    use: list[str]
    """The command lines that get some data and run the scheme on it."""


def write_plugin(name: str, kind: PluginKind, parent: Path) -> NewPlugin:
    """Write the package `wekalike-NAME` into `parent`, replacing nothing."""
    scheme = _class_name(name)
    module = snake_case(scheme)
    package = f"wekalike_{module}"
    _refuse_taken(scheme, module)
    folder = parent / package.replace("_", "-")
    if folder.exists():
        raise OptionError(f"{folder} exists already. Move it away, or choose another name.")
    source = Path("src", package, f"{module}.py")
    use = [line.format(scheme) for line in _USES[kind]]
    tested_as = PluginKind.CLASSIFIER if kind is PluginKind.META else kind
    files = {
        Path("pyproject.toml"): _template("pyproject.toml"),
        Path("README.md"): _template("README.md"),
        source.with_name("__init__.py"): _template("__init__.py"),
        source.with_name("py.typed"): "",
        source: _template(f"{kind.value}.py"),
        Path("tests", f"test_{module}.py"): _template(f"test_{tested_as.value}.py"),
    }
    words = {"Scheme": scheme, "module": module, "package": package, "project": folder.name}
    for path, template in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        write_text(folder / path, Template(template).substitute(words, use="\n".join(use)))
    return NewPlugin(scheme, folder, folder / source, use)


def _class_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name):
        raise OptionError(
            f"{name!r} cannot be a scheme's name. Use letters and digits, as in NearestMean."
        )
    return "".join(part[0].upper() + part[1:] for part in re.split("[-_]", name))


def _refuse_taken(scheme: str, module: str) -> None:
    if any(entry.is_named(readings(scheme)[0]) for entry in built_in_entries()):
        raise OptionError(f"A built-in scheme is named {scheme}. Choose another name.")
    if scheme in (*plugin.__all__, "Annotated") or f"wekalike_{module}" == BUILT_IN_PACKAGE:
        raise OptionError(f"The plugin API uses the name {scheme}. Choose another name.")
    if keyword.iskeyword(scheme) or keyword.iskeyword(module):
        raise OptionError(f"Python reserves the name {module}. Choose another name.")


def _template(name: str) -> str:
    return (_TEMPLATES / f"{name}.template").read_text(encoding="utf-8")
