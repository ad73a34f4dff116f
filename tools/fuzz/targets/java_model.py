"""Models that WEKA saved. An input seeds the choice of one of tests/store/java, and of its edits.

Most edits replace a number in place, so that the stream still parses and the damage reaches the
converters. Whatever loads must then print and predict.
"""

import functools
import gzip
import random
import re
import warnings
from pathlib import Path

import numpy as np

from tools.java_models import FOLDER
from wekalike import Dataset
from wekalike.store import model_from_bytes

WORDS = (b"0", b"1", b"2", b"3")
_NUMBER = re.compile(rb"\x00\x00\x00|\xff\xff\xff\xff|[\x3f\x40](?![a-z])|\x00\x7e")
_CELLS = [
    *(np.array(number, ">i4").tobytes() for number in (-2, -1, 0, 1, 2, 5, 1000, 2**31 - 1)),
    *(np.array(number, ">f8").tobytes() for number in (np.nan, np.inf, -1, 0, 0.5, 1e9)),
]
_ROWS = 6


@functools.cache
def _models() -> list[bytes]:
    return [gzip.decompress(path.read_bytes()) for path in sorted(FOLDER.glob("*/*.model.gz"))]


def seeds() -> list[bytes]:
    return [b"any bytes will do: they seed the choice of a model and of its edits"]


def run(content: bytes, folder: Path) -> None:
    chance = random.Random(content)
    stream = bytearray(chance.choice(_models()))
    for _ in range(chance.randint(1, 2)):
        place = chance.choice([found.start() for found in _NUMBER.finditer(stream)])
        if stream[place + 1 : place + 2] == b"\x7e":  # A reference to an earlier object.
            place, cell = place + 3, chance.randbytes(1)
        elif chance.random() < 0.1:
            place, cell = chance.randrange(len(stream)), chance.randbytes(1)
        else:
            cell = chance.choice(_CELLS[8:] if stream[place] in b"\x3f\x40" else _CELLS[:8])
        stream[place : place + len(cell)] = cell
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        fitted = model_from_bytes(bytes(stream))
        str(fitted)
        if hasattr(fitted, "distribution"):
            sizes = [len(attribute.labels) for attribute in fitted.header.attributes]
            cells = np.arange(_ROWS, dtype=float)[:, None].repeat(len(sizes), axis=1)
            is_known = (cells < sizes) | [each.is_numeric for each in fitted.header.attributes]
            is_known[-1] = False
            fitted.distribution(Dataset(fitted.header, np.where(is_known, cells, np.nan)))
