"""`wekalike study`. Each module here is one study: its `run` becomes the command of that name."""

import importlib
import pkgutil

import typer

app = typer.Typer()


@app.callback()
def study() -> None:
    """Rerun a published study, and print its figures beside ours."""


for _module in pkgutil.iter_modules(__path__):
    if not _module.name.startswith("_"):
        app.command(_module.name)(importlib.import_module(f"{__name__}.{_module.name}").run)
