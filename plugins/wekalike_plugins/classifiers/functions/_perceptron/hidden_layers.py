"""The option that lists the sizes of the hidden layers."""

from typing import Any

from wekalike.plugin import OptionError
from wekalike.plugin.java import parse_double
from wekalike.plugin.options import Codec

_LETTERS = ("a", "i", "o", "t")


def hidden_sizes(text: str, inputs: int, outputs: int) -> list[int]:
    """The units in each hidden layer, from the option's canonical text."""
    named = {"a": (inputs + outputs) // 2, "i": inputs, "o": outputs, "t": inputs + outputs}
    return [named.get(entry) or int(entry) for entry in text.split(", ") if entry != "0"]


def _entries(text: str) -> list[str | float]:
    entries: list[str | float] = []
    for word in filter(None, map(str.strip, text.split(","))):
        entry = word if word in _LETTERS else parse_double(word)
        if entry is None:
            raise OptionError(f"{word!r} is neither a number nor one of {', '.join(_LETTERS)}")
        entries.append(entry)
    if not entries:
        raise OptionError("it lists no layer; write 0 for none")
    return entries


def _canonical(value: Any) -> str:
    """From text, a size, or a list of sizes and letters."""
    if isinstance(value, tuple | list):
        value = ",".join(map(str, value)) or "0"
    entries = _entries(str(value))
    fewest = 0 if len(entries) == 1 else 1
    sizes = [entry for entry in entries if isinstance(entry, float)]
    if not all(fewest <= size < 2**63 and size.is_integer() for size in sizes):
        raise OptionError(f"sizes must be whole numbers above 0, or a lone 0, not {value!r}")
    return ", ".join(entry if isinstance(entry, str) else str(int(entry)) for entry in entries)


HIDDEN_LAYERS = Codec("LIST", str, _canonical)
