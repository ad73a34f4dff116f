"""Whether one WEKA call will work, judged from its words alone."""

import enum
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from wekalike.discovery.registry import find
from wekalike.errors import OptionError, WekalikeError
from wekalike.porting.calls import Call
from wekalike.porting.variables import UNKNOWN, readable
from wekalike.scheme.base import Scheme
from wekalike.scheme.kind import kind_of
from wekalike.scheme.parsing import UnknownFlagError

_LEAVE_THE_ENVIRONMENT = {"sudo", "su", "ssh", "docker", "podman", "singularity", "qsub", "at"}


class Outlook(enum.Enum):
    WORKS = "will work"
    FAILS = "will not work"
    UNKNOWN = "cannot tell"


@dataclass
class Verdict:
    outlook: Outlook
    words: list[str]
    """The call without `weka.Run` and the like."""
    notes: list[str] = field(default_factory=list)
    python: str | None = None
    is_checked: bool = False
    """Whether wekalike takes these words, however they are launched."""


def judge(call: Call, saved_models: set[str]) -> Verdict:
    """`saved_models` are the files that the script writes with `-d`."""
    words = call.words
    if words[0] in ("weka.Run", "weka.classifiers.Evaluation") and len(words) > 1:
        words = list(itertools.dropwhile(lambda word: word.startswith("-"), words[1:])) or words
    if UNKNOWN.search(words[0]):
        return Verdict(Outlook.UNKNOWN, words, [f"The class is in {readable(words[0])}."])
    verdict = Verdict(Outlook.WORKS, words)
    try:
        scheme = find(words[0], Scheme)
        if not call.is_whole:
            note = "wekalike has this class; the rest of the call is put together elsewhere."
            return Verdict(Outlook.UNKNOWN, words, [note])
        verdict.python = _check_known_words(scheme, words[1:], verdict.notes)
    except WekalikeError as error:
        return Verdict(Outlook.FAILS, words, [readable(str(error))])
    verdict.is_checked = True
    for outlook, note in [*_file_doubts(scheme, call, saved_models), *_launch_doubts(call)]:
        verdict.notes.append(note)
        if verdict.outlook is not Outlook.FAILS:
            verdict.outlook = outlook
    return verdict


def _check_known_words(scheme: type[Scheme], words: list[str], notes: list[str]) -> str | None:
    """Check the call, leaving out each variable that stands in the way, with its flag."""
    while True:
        try:
            return kind_of(scheme).as_python(scheme, words)
        except OptionError as error:
            blamed = _blamed_words(error, words)
            if blamed is None:
                raise
            notes.append(f"Not checked, nor in the Python: {readable(' '.join(words[blamed]))}")
            words = words[: blamed.start] + words[blamed.stop :]


def _blamed_words(error: OptionError, words: list[str]) -> slice | None:
    variable = UNKNOWN.search(error.word or "")
    for place, word in enumerate(words):
        if variable and variable[0] in word:
            follows_flag = place > 0 and re.match(r"-[a-zA-Z]", words[place - 1])
            is_value = follows_flag and not isinstance(error, UnknownFlagError)
            return slice(place - 1 if is_value else place, place + 1)
    return None


def _file_doubts(
    scheme: type[Scheme], call: Call, saved_models: set[str]
) -> Iterator[tuple[Outlook, str]]:
    for flag, file in itertools.pairwise(call.words):
        if flag not in ("-l", "-serialized"):
            continue
        if scheme.full_name() == "weka.experiment.Experiment":
            need = "be XML, not Java's own format. The same call without -r checks it"
            yield Outlook.UNKNOWN, f"{readable(file)} must {need}."
        elif file not in saved_models:
            need = "be a model that wekalike can open. `wekalike predict` tells whether it is"
            yield Outlook.UNKNOWN, f"{readable(file)} must {need}."


def _launch_doubts(call: Call) -> Iterator[tuple[Outlook, str]]:
    """`exec` answers a call only if the PATH that it set is asked for `java` or `weka`."""
    pieces = [piece for word in call.launcher for piece in word.split() or [word]]
    programs = [
        piece.lstrip("@-")
        for piece in pieces
        if re.search(r"(^|[/\\@=-])(java|weka)(\.exe)?$", piece)
    ]
    program = programs[0].rpartition("=")[2] if programs else None
    if "-jar" in pieces:
        yield Outlook.FAILS, "`java -jar` starts the jar's own main class. Write -cp for -jar."
    elif program is None:
        yield Outlook.UNKNOWN, "It works if what starts it is the `java` on the PATH."
    elif re.search(r"[/\\]", program):
        outlook = Outlook.UNKNOWN if UNKNOWN.search(program) else Outlook.FAILS
        yield (
            outlook,
            f"`exec` replaces only the java on the PATH: write java for {readable(program)}.",
        )
    elif _LEAVE_THE_ENVIRONMENT.intersection(pieces) or pieces[:2] == ["env", "-i"]:
        yield Outlook.UNKNOWN, "It runs in another environment, where java may be the real one."
    elif call.search_path is not None:
        outlook = (
            Outlook.UNKNOWN if re.search("[$%]|^$|environ", call.search_path) else Outlook.FAILS
        )
        yield outlook, "The script sets PATH. Keep $PATH at its front, or exec's java is not found."
