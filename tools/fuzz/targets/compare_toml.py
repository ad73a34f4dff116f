"""A comparison's TOML file: whatever is read must run, or be refused, on a small data set."""

import warnings
from pathlib import Path

import wekalike
from wekalike.experiment.comparison.comparison import check_layout
from wekalike.experiment.comparison.toml_file import read_settings

WORDS = (
    *rb'[ ] { } = , . " """ \u0000 \n # true nan inf -1 0 1e999 0x7fffffffff 1979-05-27'.split(),
    *b"schemes data runs folds split class metric base alpha format report [schemes]".split(),
    *(b"\n", b"\xef\xbb\xbf", b"[" * 600, b"a." * 600, b"{a=" * 600, b"9" * 5000),
)
_MOST_RUNS = 3


def seeds() -> list[bytes]:
    return [
        b'data = ["a.arff"]\nschemes = ["ZeroR", "OneR -B 2"]\nruns = 2\nfolds = 2\nbase = 2\n',
        b'split = 50.0\nruns = 2\nclass = "play"\nmetric = "auc"\nalpha = 0.1\nformat = "latex"\n'
        b'out = "results"\nreport = false\n[schemes]\nzero = "ZeroR"\n[data]\nw = "w.arff"\n',
    ]


def run(content: bytes, folder: Path) -> None:
    (folder / "study.toml").write_bytes(content)
    settings = read_settings(folder / "study.toml")
    check_layout(layout := settings.pop("format", "text"))
    # Nothing that the file names is opened, written or connected to.
    settings |= {"data": wekalike.load_dataset("weather.nominal"), "out": None, "scheduler": None}
    settings["runs"] = min(settings.get("runs", 1), _MOST_RUNS)
    with warnings.catch_warnings(action="ignore", category=wekalike.WekalikeWarning):
        assert wekalike.compare(**{"schemes": [], **settings}).format(layout)
