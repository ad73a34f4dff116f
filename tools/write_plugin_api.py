"""Write docs/plugin-api.md from the docstrings: python -m tools.write_plugin_api."""

import ast
import importlib
import inspect
import itertools
import pkgutil
import typing
from pathlib import Path
from types import ModuleType

from wekalike import plugin
from wekalike.plugin import Option

PAGE = Path(__file__).parent.parent / "docs" / "plugin-api.md"
_INTRODUCTION = """\
# The plugin API's submodules

Use this page to look up a helper for a plugin. Most plugins need only `wekalike.plugin` itself,
which [Writing a plugin](plugins.md) explains. Each section here lists one of its submodules, from
which you import a name as in `from wekalike.plugin.ensembles import Wrapper`.

A function is shown with its required arguments, and `...` stands for optional ones. Python's `help`
gives the full signature and docstring. A **scheme** is an algorithm with its options, and a
**codec** parses and prints the value of an option.

`python -m tools.write_plugin_api` generates this page from the docstrings.
"""


def submodules() -> list[ModuleType]:
    names = (each.name for each in pkgutil.iter_modules(plugin.__path__))
    return [importlib.import_module(f"{plugin.__name__}.{name}") for name in names]


def meaning(module: ModuleType, name: str) -> str:
    """The first paragraph of an export's docstring, or the help of the option that it is."""
    value = getattr(module, name)
    if options := [mark for mark in typing.get_args(value) if isinstance(mark, Option)]:
        return f"The option `{options[0].flag}`. {options[0].help}"
    is_definition = inspect.isclass(value) or inspect.isroutine(value)
    text = (value.__doc__ or "") if is_definition else _text_below_assignment(module, name)
    is_generated = text.startswith((f"{name}(", "Parameters\n"))
    return "" if is_generated else " ".join(text.partition("\n\n")[0].split())


def api_text() -> str:
    parts = [_INTRODUCTION]
    for module in submodules():
        rows = (
            f"| `{_usage(module, name)}` | {meaning(module, name)} |\n" for name in module.__all__
        )
        table = "".join(["| Name | Meaning |\n|---|---|\n", *rows])
        parts.append(f"## {module.__name__}\n\n{inspect.getdoc(module)}\n\n{table}")
    return "\n".join(parts)


def _usage(module: ModuleType, name: str) -> str:
    value = getattr(module, name)
    if not inspect.isroutine(value):
        return name
    parameters = inspect.signature(value).parameters.values()
    required = [each.name for each in parameters if each.default is each.empty]
    return f"{name}({', '.join(required + ['...'] * (len(required) < len(parameters)))})"


def _text_below_assignment(module: ModuleType, name: str) -> str:
    imports = (node for node in _statements(module) if isinstance(node, ast.ImportFrom))
    home = next(node.module for node in imports if name in (each.name for each in node.names))
    for assignment, text in itertools.pairwise(_statements(importlib.import_module(home))):
        if ast.unparse(assignment).startswith((f"{name} =", f"{name}:")):
            return text.value.value if isinstance(text, ast.Expr) else ""
    return ""


def _statements(module: ModuleType) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(module)).body


if __name__ == "__main__":
    PAGE.write_text(api_text(), encoding="utf-8")
