"""`weka.Run`: a short name, and a menu if it fits several schemes."""

import sys

from wekalike.discovery.registry import find, survey
from wekalike.errors import OptionError
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import kind_of

_FLAGS = ("-no-scan", "-no-load", "-match-anywhere", "-do-not-prompt-if-multiple-matches")


def choose_scheme(words: list[str]) -> tuple[type[Scheme], list[str]] | None:
    """The scheme and its words, or None if the user chose nothing from the menu."""
    place = next((place for place, word in enumerate(words) if word not in _FLAGS), None)
    if place is None:
        raise OptionError("weka.Run needs a scheme, as in: weka.Run .J48 -t data.arff")
    flags, name, rest = words[:place], words[place], words[place + 1 :]
    matches = _matches(name, anywhere="-match-anywhere" in flags)
    if len(matches) == 1:
        return matches[0], rest
    print("Select a scheme to run, or <return> to exit:")
    for number, match in enumerate(matches, 1):
        print(f"\t{number}) {match.full_name()}")
    if "-do-not-prompt-if-multiple-matches" in flags:
        return None
    print("\nEnter a number > ", end="", flush=True)
    answer = sys.stdin.readline().strip()
    if not answer:
        return None
    if not answer.isdecimal() or not 1 <= int(answer) <= len(matches):
        raise OptionError(f"{answer!r} is not a number from 1 to {len(matches)}.")
    return matches[int(answer) - 1], rest


def _matches(name: str, *, anywhere: bool) -> list[type[Scheme]]:
    if not anywhere:
        try:
            return [find(name, Scheme)]
        except OptionError:
            pass  # Perhaps several fit; if none does, the search raises again below.
    matches = [
        scheme
        for scheme in survey().schemes
        if kind_of(scheme).is_runnable
        and (name in scheme.full_name() if anywhere else scheme.full_name().endswith(name))
    ]
    return sorted(matches, key=lambda scheme: scheme.full_name()) or [find(name, Scheme)]
