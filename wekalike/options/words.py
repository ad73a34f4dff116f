"""Option lists: splitting, joining, and WEKA's way of taking options out of them."""

import re
from collections.abc import Iterable

from wekalike.errors import OptionError
from wekalike.java.text import escape, unescape

_WORD = re.compile(r'"(?P<quoted>(?:[^"\\]|\\.)*+)(?P<closed>"?)|\S+', re.DOTALL)
_NEEDS_QUOTES = re.compile(r"""[\s"']""")


def split_options(text: str) -> list[str]:
    """Split at white space. A word that starts with `"` runs to the next unescaped `"`."""
    words = []
    for match in _WORD.finditer(text):
        if match["quoted"] is None:
            words.append(match[0])
        elif match["closed"]:
            words.append(unescape(match["quoted"]))
        else:
            raise OptionError(f"A double quote is never closed in: {text[:200]}")
    return words


def join_options(words: Iterable[str]) -> str:
    """The reverse of `split_options`; empty words are dropped."""
    return " ".join(
        f'"{escape(word)}"' if _NEEDS_QUOTES.search(word) else word for word in words if word
    )


class OptionList:
    """Command-line words, from which options are taken out by their flags, in any order.

    Nothing behind the first `--` is touched. Only the first occurrence of a flag is taken, so a
    second one stays for the next consumer.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._words = list(words)

    def take_flag(self, flag: str) -> bool:
        place = self._find(flag)
        if place is not None:
            self._words[place] = ""
        return place is not None

    def take_value(self, flag: str) -> str | None:
        """The word after `flag`, whatever it is. An empty one counts as not given."""
        place = self._find(flag)
        if place is None:
            return None
        if place + 1 == len(self._words):
            raise OptionError(f"{flag} needs a value.")
        value = self._words[place + 1]
        self._words[place : place + 2] = ["", ""]
        return value or None

    def take_values(self, flag: str) -> list[str]:
        """The values of every occurrence of `flag`."""
        values = []
        while self._find(flag) is not None:
            values.append(self.take_value(flag))
        return [value for value in values if value is not None]

    def take_tail(self) -> list[str]:
        """The words behind the first `--`."""
        if "--" not in self._words:
            return []
        place = self._words.index("--")
        tail = self._words[place + 1 :]
        del self._words[place:]
        return tail

    def remaining(self) -> list[str]:
        """What nobody has taken, with an empty word for each gap."""
        return list(self._words)

    def leftovers(self) -> list[str]:
        return [word for word in self._words if word]

    def _find(self, flag: str) -> int | None:
        for place, word in enumerate(self._words):
            if word == flag:
                return place
            if word == "--":
                break
        return None
