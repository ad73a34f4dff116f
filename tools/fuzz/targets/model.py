"""Model files, forged with a fitting checksum so that the damage reaches the models themselves.

An input seeds the choice of one model of tests/store/models, and of a few edits to it.
Whatever loads must then print and predict.
"""

import functools
import io
import json
import random
import re
import warnings
from pathlib import Path

import numpy as np

from tools.saved_models import FOLDER, rows_for
from wekalike.store import model_from_bytes
from wekalike.store.archive import read_archive, write_archive

WORDS = (b"0", b"1", b"2", b"3")
_JSON_VALUE = re.compile(r"(?<=[\[,:])-?\d+(?=[\],}])|true|false|null")
_VALUES = ["-1", "0", "1", "2", "7", "100000", "2147483647", "true", "false", "null", "[]", "NaN"]
_CELLS = [
    *(np.int32(number).tobytes() for number in (-2, -1, 0, 1, 2, 5, 1000, 2**31 - 1)),
    *(np.float64(number).tobytes() for number in (np.nan, np.inf, -1, 0, 0.5, 1e9)),
    b"\x01",
    b"\x07",
]


@functools.cache
def _models() -> list[Path]:
    return sorted(FOLDER.glob("*/*.model"))


def seeds() -> list[bytes]:
    return [b"any bytes will do: they seed the choice of a model and of its edits"]


def run(content: bytes, folder: Path) -> None:
    chance = random.Random(content)
    path = chance.choice(_models())
    document, stored = read_archive(path.read_bytes())
    text, arrays = json.dumps(document, separators=(",", ":")), bytearray(stored)
    for _ in range(chance.randint(1, 2)):
        if len(arrays) > 8 and chance.random() < 0.6:
            cell = chance.choice(_CELLS)
            place = chance.randrange(len(arrays) // len(cell)) * len(cell)
            arrays[place : place + len(cell)] = cell
        else:
            value = chance.choice(list(_JSON_VALUE.finditer(text)))
            text = text[: value.start()] + chance.choice(_VALUES) + text[value.end() :]
    forged = io.BytesIO()
    write_archive(forged, json.loads(text), [bytes(arrays)])
    fitted = model_from_bytes(forged.getvalue())
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        fitted.describe()
        if hasattr(fitted, "distribution"):
            fitted.distribution(rows_for(path.stem))
