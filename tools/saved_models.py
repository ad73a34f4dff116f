"""Save a small model of each scheme, for every later release to open.

    python -m tools.saved_models

It adds what tests/store/models lacks for the current format. It never replaces a file: those are
what users of that release have.
"""

import hashlib
import json
from pathlib import Path

import numpy as np

from tools.programs import BUNDLED
from wekalike.data import Dataset
from wekalike.formats import read_data
from wekalike.scheme.capabilities import Handles
from wekalike.scheme.classifier import Classifier, Fitted
from wekalike.scheme.filter import Filter
from wekalike.scheme.registry import built_in_schemes
from wekalike.store import FORMAT_VERSION, save_model

FOLDER = Path(__file__).parent.parent / "tests" / "store" / "models"
UNSTORABLE = {"ScikitLearn"}

# Options that keep a model small, or that give it every part that it can have.
_OPTIONS = {
    "AdaBoostM1": "-I 3",
    "Approximator": "-W J48",
    "Bagging": "-I 2 -O",
    "CVParameterSelection": '-X 2 -P "M 1 3 2" -W REPTree',
    "CostSensitiveClassifier": '-cost-matrix "[0 1; 5 0]" -M -W OneR',
    "EnsembleSelector": "-I 2 -E 0",
    "LogitBoost": "-I 2",
    "MultilayerPerceptron": "-N 20 -H 3,2",
    "RandomCommittee": "-I 2",
    "RandomForest": "-I 2 -attribute-importance",
    "RandomSubSpace": "-I 2",
    "Stacking": "-X 2 -B REPTree -M DecisionStump",
    "Vote": "-B REPTree -B DecisionStump",
}


def rows_for(name: str) -> Dataset:
    """The rows of the model NAME.SET."""
    return read_data(BUNDLED / f"{name.partition('.')[2]}.arff").with_class(-1)


def fingerprint(fitted: Fitted, data: Dataset) -> dict[str, object]:
    """What must never change: the text, and the predictions."""
    return {
        "text": hashlib.sha256(fitted.describe().encode()).hexdigest()[:16],
        "outputs": np.nan_to_num(fitted.distribution(data.take(slice(0, 56, 14)))).tolist(),
    }


def samples() -> dict[str, Classifier]:
    """By file name, without its ending."""
    found = {}
    for kind in built_in_schemes(Classifier):
        if kind.__name__ in UNSTORABLE:
            continue
        scheme = kind.from_options(_OPTIONS.get(kind.__name__, ""))
        handles = scheme.capabilities()
        if Handles.NOMINAL_CLASS in handles:
            takes_anything = Handles.TABULAR in handles
            found[f"{kind.__name__}.{'labor' if takes_anything else 'iris'}"] = scheme
        if Handles.NUMERIC_CLASS in handles:
            found[f"{kind.__name__}.cpu"] = scheme
    wrapper = Classifier.from_spec(
        "FilteredClassifier -doNotCheckForModifiedClassAttribute -W ZeroR"
    )
    for filter_kind in built_in_schemes(Filter):
        family = "Supervised" if ".supervised." in filter_kind.full_name() else "Unsupervised"
        found[f"{family}{filter_kind.__name__}.labor"] = wrapper.replace(filter=filter_kind())
    return found


def main() -> None:
    folder = FOLDER / f"format-{FORMAT_VERSION}"
    folder.mkdir(parents=True, exist_ok=True)
    index = folder / "expected.json"
    expected = json.loads(index.read_text()) if index.exists() else {}
    for name, scheme in samples().items():
        if name not in expected:
            data = rows_for(name)
            fitted = scheme.fit(data)
            save_model(fitted, folder / f"{name}.model")
            expected[name] = fingerprint(fitted, data)
    lines = (f"{json.dumps(name)}: {json.dumps(expected[name])}" for name in sorted(expected))
    index.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
