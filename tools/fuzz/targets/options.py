"""Option strings: whatever parses must print a string that parses to the same."""

import warnings
from pathlib import Path

from wekalike.discovery.registry import built_in_schemes
from wekalike.errors import WekalikeWarning
from wekalike.learners.classifier import Classifier
from wekalike.learners.filter import Filter
from wekalike.scheme.base import Scheme

WORDS = (
    *b'-- -W -B -F -I -S -P -R " \\" \\ , - 0 -1 1e999 NaN 2147483648 first-last Bagging'.split(),
    *(b" ", b"\t", b' "" ', b" -- MLP ", "\N{SUPERSCRIPT TWO}".encode()),
)
_NESTED = [
    'Vote -B "Bagging -- MLP -H \\"3, a\\"" -B J48',
    'CVParameterSelection -P "M 1 A 3 R" -W J48 -- -U',
    'CostSensitiveClassifier -cost-matrix "[0 1; 5 0]"',
]


def seeds() -> list[bytes]:
    defaults = [kind().spec() for base in (Classifier, Filter) for kind in built_in_schemes(base)]
    return [spec.encode() for spec in defaults + _NESTED]


def run(content: bytes, folder: Path) -> None:
    with warnings.catch_warnings(action="ignore", category=WekalikeWarning):
        scheme = Scheme.from_spec(content.decode(errors="replace"))
        assert Scheme.from_spec(scheme.spec()).options() == scheme.options()
