"""`wekalike datasets`."""

from pathlib import Path
from typing import Annotated

import typer

from wekalike.errors import WekalikeError
from wekalike.files import atomic_write
from wekalike.interop.bundled import dataset_file, dataset_names, load_dataset

app = typer.Typer()


@app.command()
def datasets(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="The data sets to copy.")
    ] = None,
) -> None:
    """Copy bundled data sets into the current folder, as NAME.arff. With no name, list them."""
    if names:
        _copy([dataset_file(name) for name in names])
    else:
        _list()


def _copy(sources: list[Path]) -> None:
    for source in sources:
        copy = Path(source.name)
        if copy.exists() and copy.read_bytes() != source.read_bytes():
            raise WekalikeError(f"Another {copy} is here already. Move it, or change the folder.")
    for source in sources:
        if not Path(source.name).exists():
            with atomic_write(source.name) as stream:
                stream.write(source.read_bytes())
        print(source.name)


def _list() -> None:
    names = dataset_names()
    width = max(map(len, names))
    print(f"{'Name':<{width}}   Rows  Attributes  Class")
    for name in names:
        data = load_dataset(name)
        labels = data.header.class_attribute.labels
        kind = f"{len(labels)} labels" if labels else "numeric"
        print(f"{name:<{width}}  {len(data):>5}  {len(data.header.attributes):>10}  {kind}")
