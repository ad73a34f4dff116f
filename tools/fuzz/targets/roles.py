"""Roles of columns. The first line holds the options, and the rest is a CSV file."""

from pathlib import Path

from tools.programs import run_wekalike
from wekalike.errors import WekalikeError

WORDS = (
    *b", - = $ % ( ) / : . ? 0 007 1,200.50 31/12/2020 2020-02-30 12:61 yyyy dd MM 1-3".split(),
    *(b" --id ", b" --text ", b" --date ", b" --numeric ", b" --nominal ", b" --infer-roles "),
    *(b" ", b"\n", b'"', "é€\xa0".encode()),
)
_ROLE_FLAGS = {"--id", "--ignore", "--text", "--date", "--numeric", "--nominal", "--infer-roles"}
_TABLE = b"""key,seen,price,zip,note,class
a1,03/01/2020,"$1,200.50",01234,late and broken,no
a2,25/02/2020,$7.00,99501,came on time,yes
a3,,$15.25,01234,,yes
a4,31/12/2021,,10001,late again,no
"""


def seeds() -> list[bytes]:
    options = (
        b"--infer-roles",
        b"--id key --date seen=dd/MM/yyyy --numeric price --nominal zip --text note",
        b"--ignore 1,5 --date seen --numeric 3-4",
    )
    return [line + b"\n" + _TABLE for line in options]


def run(content: bytes, folder: Path) -> None:
    line, _, table = content.partition(b"\n")
    (folder / "input.csv").write_bytes(table)
    words = line.decode(errors="replace").split()
    # Any other option might name a file to write.
    roles = [word for word in words if word in _ROLE_FLAGS or not word.startswith("-")]
    trained = run_wekalike(["J48", "-t", "input.csv", "-no-cv", "-d", "m.model", *roles], folder)
    if trained.status:
        raise WekalikeError(trained.err)
    predicted = run_wekalike(["predict", "m.model", "input.csv"], folder)
    assert predicted.status == 0, "The model refuses the file that it was trained on."
