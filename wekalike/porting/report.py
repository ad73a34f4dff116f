"""The report of `wekalike port`."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from wekalike.porting.calls import BATCH_ENDINGS, find_calls
from wekalike.porting.equivalents import short_command
from wekalike.porting.variables import batch_word, readable, shell_word
from wekalike.porting.verdict import Outlook, Verdict, judge

_WRAPPER_IMPORT = re.compile(r"^\s*(import|from)\s+weka\b", re.MULTILINE)


class Report(NamedTuple):
    text: str
    has_failures: bool = False


def port_report(path: Path) -> Report:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if _WRAPPER_IMPORT.search(text):
        return Report(
            f"{path}: uses python-weka-wrapper, which starts a JVM of its own, so it will not work "
            "under `wekalike exec`. docs/porting.md has a table of equivalents in wekalike.\n",
            has_failures=True,
        )
    if not (calls := find_calls(text, path)):
        return Report(
            f"{path}: found no WEKA call. `wekalike exec` also answers those built at run time.\n"
        )
    pairs = (pair for call in calls for pair in itertools.pairwise(call.words))
    saved_models = {name for flag, name in pairs if flag == "-d"}
    verdicts = [judge(call, saved_models) for call in calls]
    is_batch = path.suffix.lower() in BATCH_ENDINGS
    quote = functools.partial(batch_word, script=text) if is_batch else shell_word
    entries = [
        _entry(f"{path}, line {call.line}", verdict, quote)
        for call, verdict in zip(calls, verdicts, strict=True)
    ]
    counts = Counter(verdict.outlook for verdict in verdicts)
    tally = ", ".join(
        f"{counts[outlook]} {outlook.value}" for outlook in Outlook if counts[outlook]
    )
    return Report("\n".join([*entries, f"WEKA calls: {tally}.\n"]), Outlook.FAILS in counts)


def _entry(place: str, verdict: Verdict, quote: Callable[[str], str]) -> str:
    label = "missing" if verdict.outlook is Outlook.FAILS else "note"
    details = [(label, note) for note in verdict.notes]
    if verdict.is_checked:
        details.append(("command", short_command(verdict.words, quote)))
        details.append(("python", verdict.python or "(there is only the command)"))
    lines = [f"{place}: {readable(verdict.words[0])}: {verdict.outlook.value}"]
    lines += (f"  {name + ':':<9}{text}" for name, text in details)
    return "\n".join(lines) + "\n"
