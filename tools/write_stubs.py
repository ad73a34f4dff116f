"""Write each kind's namespace, and the stubs that tell editors what the lazy modules export.

Run `python -m tools.write_stubs` after adding a scheme, a kind or a top-level name.
"""

from pathlib import Path

import wekalike
from wekalike.lookup import exports
from wekalike.scheme.kind import built_in_kinds

PACKAGE = Path(__file__).parent.parent / "wekalike"
_NOTICE = "# Written by `python -m tools.write_stubs`.\n# ruff: noqa\n# fmt: off\n"
_NAMESPACE = '''"""All {name} by name, plugins included. Each is imported on first use."""

from wekalike import lookup as _lookup


def __getattr__(name: str) -> object:
    return _lookup.look_up("{name}", name)


def __dir__() -> list[str]:
    return list(_lookup.exports("{name}"))
'''


def stubs() -> dict[Path, str]:
    """The text that each file should have."""
    namespaces = sorted({kind.namespace for kind in built_in_kinds() if kind.namespace})
    files = {PACKAGE / "__init__.pyi": _package_stub([*namespaces, "plugin", "sklearn"])}
    for name in namespaces:
        files[PACKAGE / f"{name}.py"] = _NOTICE + _NAMESPACE.format(name=name)
        files[PACKAGE / f"{name}.pyi"] = _scheme_stub(name)
    return files


def _package_stub(submodules: list[str]) -> str:
    lines = [f"from wekalike import {name} as {name}" for name in submodules]
    homes = vars(wekalike)["_HOMES"]
    lines += [f"from wekalike.{module} import {name}" for name, module in homes.items()]
    return _stub([*lines, "", "__version__: str"], sorted(homes))


def _scheme_stub(package: str) -> str:
    schemes = exports(package)
    lines = [
        f"from {scheme.__module__} import {scheme.__name__}"
        + ("" if name == scheme.__name__ else f" as {name}")
        for name, scheme in schemes.items()
    ]
    return _stub(lines, list(schemes))


def _stub(lines: list[str], names: list[str]) -> str:
    listed = [f'    "{name}",' for name in names]
    return "\n".join([_NOTICE, *lines, "", "__all__ = [", *listed, "]", ""])


if __name__ == "__main__":
    for path, text in stubs().items():
        path.write_text(text, encoding="utf-8")
