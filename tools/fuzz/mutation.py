"""Random changes to an input."""

from collections.abc import Iterator, Sequence
from random import Random

_LONGEST_INPUT = 2**16
_EDGES = (b"0", b"-1", b"2147483647", b"2147483648", b"9" * 20, b"1e999", b"\0", b"\xff", b"\n")


def mutants(seeds: Sequence[bytes], words: Sequence[bytes], random: Random) -> Iterator[bytes]:
    """The seeds themselves, and then changed copies without end."""
    yield from seeds
    while True:
        content = random.choice(seeds)
        for _ in range(random.choice((1, 1, 1, 2, 2, 4, 8))):
            content = _changed(content, seeds, words, random)[:_LONGEST_INPUT]
        yield content


def _changed(
    content: bytes, seeds: Sequence[bytes], words: Sequence[bytes], random: Random
) -> bytes:
    start = random.randint(0, len(content))
    stop = start + random.choice((0, 0, 1, 1, 2, 4, 16, 64))
    match random.randrange(10):
        case 0:
            middle = b""
        case 1:
            middle = random.randbytes(len(content[start:stop]) or 1)
        case 2:
            middle = content[start:stop] * random.choice((2, 3, 40, 1000))
        case 3:
            middle = _piece(random.choice(seeds), random)
        case 4:
            middle = random.choice(_EDGES)
        case 5:
            return content[:start]
        case _:
            middle = random.choice(words or _EDGES)
    return content[:start] + middle + content[stop:]


def _piece(content: bytes, random: Random) -> bytes:
    start = random.randint(0, len(content))
    return content[start : start + random.randint(1, 80)]
