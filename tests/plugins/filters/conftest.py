import io

import pytest

from wekalike import Filter
from wekalike.formats import arff_text, read_arff


@pytest.fixture
def table():
    """A data set from `NAME TYPE|NAME TYPE` and `ROW|ROW`, with the last attribute as its class."""

    def parse(attributes, rows):
        declarations = "".join(f"@attribute {each}\n" for each in attributes.split("|"))
        text = f"@relation r\n{declarations}@data\n" + rows.replace("|", "\n")
        return read_arff(io.BytesIO(text.encode()), "table").with_class(-1)

    return parse


@pytest.fixture
def filtered(table):
    """The attributes and rows of the last batch, in the notation of `table`."""

    def run(spec, attributes, rows, later=None):
        fitted, output = Filter.from_spec(spec).fit(table(attributes, rows))
        if later is not None:
            output = fitted.transform(table(attributes, later))
        _, declarations, rows = arff_text(output, decimals=6, blank_line=False).split("\n\n")
        declarations = declarations.replace("@attribute ", "").splitlines()
        return "|".join(declarations), "|".join(rows.splitlines()[1:])

    return run
