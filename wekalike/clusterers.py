# Written by `python -m tools.write_stubs`.
# ruff: noqa
# fmt: off
"""All clusterers by name, plugins included. Each is imported on first use."""

from wekalike import lookup as _lookup


def __getattr__(name: str) -> object:
    return _lookup.look_up("clusterers", name)


def __dir__() -> list[str]:
    return list(_lookup.exports("clusterers"))
