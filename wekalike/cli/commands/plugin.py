"""`wekalike plugin new` and `wekalike plugin check`."""

from pathlib import Path
from typing import Annotated

import typer

from wekalike.porting import quoting
from wekalike.scaffold import PluginKind, write_plugin

app = typer.Typer(help="Start or check a plugin.")


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="The scheme's name, such as NearestMean.")],
    kind: Annotated[
        PluginKind, typer.Option(help="A meta-classifier trains copies of a base scheme.")
    ] = PluginKind.CLASSIFIER,
    parent: Annotated[
        Path, typer.Option("--in", metavar="DIR", help="Where the package goes.")
    ] = Path(),
) -> None:
    """Write an installable package with a working scheme and a test."""
    plugin = write_plugin(name, kind, parent)
    # To pip, a path with no slash in it is the name of a package to download.
    folder = str(plugin.folder) if len(plugin.folder.parts) > 1 else f"./{plugin.folder}"
    print(f"Wrote {plugin.folder}. The scheme is in {plugin.source}. Next:\n")
    print(f"  pip install -e {quoting.quote(folder)}")
    print(f"  wekalike plugin check {plugin.scheme}")
    for line in plugin.use:
        print(f"  {line}")


@app.command(context_settings={"allow_interspersed_args": False})
def check(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="SCHEME...", help="The scheme to check, and then any of its options."
        ),
    ],
) -> None:
    """Run the conformance checks, on data made from the scheme's declared capabilities."""
    from wekalike.checks.runner import check_scheme
    from wekalike.scheme.base import Scheme

    report = check_scheme(words[0] if len(words) == 1 else Scheme.from_spec(words))
    print(report)
    raise typer.Exit(1 if report.failures else 0)
