"""Write the stubs that tell editors and type checkers what the lazy modules export.

Run `python -m tools.write_stubs` after adding a scheme or a top-level name.
"""

from pathlib import Path

import wekalike
from wekalike.lookup import exports

PACKAGE = Path(__file__).parent.parent / "wekalike"
_NOTICE = "# Written by `python -m tools.write_stubs`.\n# ruff: noqa\n# fmt: off\n"


def stubs() -> dict[Path, str]:
    """The text that each stub should have."""
    return {
        PACKAGE / "__init__.pyi": _package_stub(),
        PACKAGE / "classifiers.pyi": _scheme_stub("classifiers"),
        PACKAGE / "filters.pyi": _scheme_stub("filters"),
    }


def _package_stub() -> str:
    lines = [f"from wekalike import {name} as {name}" for name in vars(wekalike)["_SUBMODULES"]]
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
