"""`wekalike export`."""

import importlib.util
from pathlib import Path
from typing import Annotated

import typer

from wekalike.errors import OptionError, WekalikeError
from wekalike.files import declare_paths, open_output

app = typer.Typer()


@app.command()
def export(
    model: Annotated[Path, typer.Argument(help="A model saved with -d.")],
    output: Annotated[Path, typer.Argument(help="The file to write, such as network.onnx.")],
) -> None:
    """Write an Approximator's student, an MLP or a TwoPhaseNetwork as ONNX.

    The graph reads a float64 column per attribute, without the class: the number, or the label's
    index from 0, and NaN if missing. All scaling and encoding happens inside it.
    """
    if output.suffix.lower() != ".onnx":
        raise OptionError(f"The output needs a name that ends in .onnx, not {output}.")
    declare_paths(inputs=[model], outputs={"export": output})
    if importlib.util.find_spec("onnx") is None:
        raise WekalikeError("Export needs the onnx package: pip install 'wekalike[onnx]'.")
    from wekalike.apps.onnx_export import to_onnx
    from wekalike.learners.classifier import Fitted
    from wekalike.store import load_model

    content = to_onnx(load_model(model, Fitted)).SerializeToString()
    with open_output(output) as stream:
        stream.write(content)
