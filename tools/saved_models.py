"""Save a small model of each scheme, for every later release to open.

    python -m tools.saved_models

It adds what tests/store/models lacks for the current format. It never replaces a file: those are
what users of that release have.
"""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from tools.programs import BUNDLED
from wekalike.data import Dataset
from wekalike.discovery.registry import built_in_schemes
from wekalike.formats import read_data
from wekalike.harness.inputs import read_training_data
from wekalike.learners.capabilities import Handles
from wekalike.learners.classifier import Classifier
from wekalike.learners.filter import Filter
from wekalike.learners.learner import Learner
from wekalike.roles.options import Roles
from wekalike.store import FORMAT_VERSION, save_model

FOLDER = Path(__file__).parent.parent / "tests" / "store" / "models"
ORDERS = FOLDER / "orders.csv"
"""Made-up rows with a column of every role."""
UNSTORABLE = {"ScikitLearn"}

# Options that keep a model small, or that give it every part that it can have.
_OPTIONS = {
    "AdaBoostM1": "-I 3",
    "AdditiveRegression": "-I 2",
    "Approximator": "-W J48",
    "Auto": "-X 2 -only -B REPTree -B DecisionStump",
    "Bagging": "-I 2 -O",
    "CVParameterSelection": '-X 2 -P "M 1 3 2" -W REPTree',
    "CostSensitiveClassifier": '-cost-matrix "[0 1; 5 0]" -M -W OneR',
    "DecisionTable": "-I -R",
    "EnsembleSelector": "-I 2 -E 0",
    "GradientBoostedTrees": "-I 3",
    "HoeffdingTree": "-G 10 -H 0.9 -P",
    "IterativeClassifierOptimizer": "-F 2 -- -I 2",
    "LogitBoost": "-I 2",
    "MultiBoostAB": "-I 3",
    "MultiScheme": "-X 2 -B DecisionStump -B ZeroR",
    "MultilayerPerceptron": "-N 20 -H 3,2",
    "RandomCommittee": "-I 2",
    "RandomForest": "-I 2 -attribute-importance",
    "RandomSubSpace": "-I 2",
    "RegressionByDiscretization": "-B 3 -A",
    "RotationForest": "-I 1",
    "Stacking": "-X 2 -B REPTree -M DecisionStump",
    "Tune": "-X 2 -P M=1,3 -W REPTree",
    "TuneThreshold": "-X 2 -W NaiveBayes",
    "Vote": "-B REPTree -B DecisionStump",
    "AddClassification": "-distribution -W OneR",
    "AddExpression": "-E a2*a3",
    "AddNoise": "-C 5",
    "AddValues": "-C 5 -L new -S",
    "Copy": "-R 2,5",
    "MakeIndicator": "-C 5",
    "MergeInfrequentNominalValues": "-N 10 -R first-last",
    "MergeManyValues": "-C 5",
    "MergeTwoValues": "-C 5",
    "NominalToString": "-C 5",
    "NumericCleaner": "-max 30 -max-default NaN -decimals 0",
    "NumericTransform": "-R 2 -M log",
    "NumericToNominal": "-R 1",
    "PrincipalComponents": "-M 3",
    "Remove": "-R 2",
    "RemoveByName": "-E wage.*",
    "RemoveFolds": "-V",
    "RemoveMisclassified": "-W DecisionStump",
    "RemoveRange": "-R 1-5",
    "RemoveType": "-T numeric",
    "RemoveWithValues": "-C 1 -S 2",
    "RenameNominalValues": "-R 5 -N tc:tcf",
    "StringToNominal": "-R 5",
    "StringToWordVector": "-I -N 1",
    "SubsetByExpression": "-F -E !(a1>2)",
}
# Schemes of other kinds, and options under which a scheme stores other parts than by default.
_VARIANTS = {
    "Apriori.vote": "Apriori",
    "FPGrowth.vote": "FPGrowth",
    "Cobweb.labor": "Cobweb -C 0.15",
    "EM.labor": "EM -N 2",
    "FarthestFirst.labor": "FarthestFirst",
    "FilteredClusterer.labor": "FilteredClusterer -F Standardize",
    "HierarchicalClusterer.labor": "HierarchicalClusterer -N 3 -L COMPLETE -P",
    "MakeDensityBasedClusterer.labor": "MakeDensityBasedClusterer",
    "SimpleKMeans.labor": "SimpleKMeans -N 3 -V",
    "SimpleKMeansMedians.labor": "SimpleKMeans -M -fast -A ManhattanDistance",
    "ApproximatorPublished.iris": "Approximator -R published -W J48",
    "AttributeSelectedComponents.iris": (
        'AttributeSelectedClassifier -E "PrincipalComponents -O" -S Ranker -W OneR'
    ),
    "AttributeSelectionOfComponents.iris": (
        'FilteredClassifier -F "AttributeSelection -E PrincipalComponents" -W OneR'
    ),
    "BayesNetTAN.iris": "BayesNet -Q TAN",
    "EnsembleSelectorVote.iris": "EnsembleSelector -I 2 -E 0 -M vote",
    "EnsembleSelectorMetaTree.iris": "EnsembleSelector -I 2 -M metatree",
    "LogisticWithRoles.orders": "Logistic -R 1",
    "J48WithRows.iris": "J48 -L",
    "GaussianProcessesKernel.cpu": "GaussianProcesses -K Puk",
    "LinearRegressionAnalysed.cpu": "LinearRegression -additional-stats",
    "LinearRegressionOrdered.cpu.with.vendor": "LinearRegression",
    "MultiClassClassifierCoded.iris": "MultiClassClassifier -M 2 -W DecisionStump",
    "MultiClassClassifierPaired.iris": "MultiClassClassifier -M 3 -P -W DecisionStump",
    "NaiveBayesDiscretized.labor": "NaiveBayes -D",
    "NaiveBayesKernel.labor": "NaiveBayes -K",
    "REPTreeOfClassAlone.iris": 'FilteredClassifier -F "Remove -R 1-4" -W REPTree',
    "ReorderCopying.iris": (
        'FilteredClassifier -doNotCheckForModifiedClassAttribute -F "Reorder -R 3,3,5" -W OneR'
    ),
    "SMOregKernel.cpu": "SMOreg -K NormalizedPolyKernel",
    "RotationForestFiltered.iris": "RotationForest -I 1 -F Standardize",
    "SMOCalibrated.iris": "SMO -M -K RBFKernel",
}


def rows_for(name: str) -> Dataset:
    """The rows of the model NAME.SET."""
    if name.endswith(".orders"):
        dates = {"Placed": "yyyy-MM-dd", "Shipped": "dd/MM/yyyy"}
        roles = Roles(id="Order", date=dates, nominal="Zip", numeric="Price", text="Note")
        return read_training_data(ORDERS, roles=roles)
    return read_data(BUNDLED / f"{name.partition('.')[2]}.arff").with_class(-1)


def fingerprint(fitted: Any, data: Dataset) -> dict[str, object]:
    """What must never change: the text, and the predictions of a model that makes any."""
    predicts = hasattr(fitted, "distribution")
    outputs = fitted.distribution(data.take(slice(0, 56, 14))) if predicts else []
    text = fitted.describe()
    if text.startswith("Gaussian Processes"):  # Maths libraries differ in the last digits.
        text = re.sub(r"(\.\d{6})\d+", r"\1", text)
    return {
        "text": hashlib.sha256(text.encode()).hexdigest()[:16],
        "outputs": np.nan_to_num(outputs).tolist(),
    }


def samples() -> dict[str, Any]:
    """By file name, without its ending."""
    found = {}
    for kind in built_in_schemes(Classifier):
        if kind.__name__ in UNSTORABLE:
            continue
        scheme = kind.from_options(_OPTIONS.get(kind.__name__, ""))
        handles = scheme.capabilities()
        if Handles.NOMINAL_CLASS in handles:
            takes_anything = Handles.TABULAR in handles or kind.__name__ == "SGD"  # for two classes
            plain = "iris" if Handles.NUMERIC_ATTRIBUTES in handles else "tic-tac-toe"
            found[f"{kind.__name__}.{'labor' if takes_anything else plain}"] = scheme
        if Handles.NUMERIC_CLASS in handles:
            found[f"{kind.__name__}.cpu"] = scheme
    for kind in built_in_schemes(Filter):
        family = "Supervised" if ".supervised." in kind.full_name() else "Unsupervised"
        found[f"{family}{kind.__name__}.labor"] = _filtering(kind)
    return found | {name: Learner.from_spec(spec) for name, spec in _VARIANTS.items()}


def _filtering(kind: type[Filter]) -> Classifier:
    steps = [kind.from_options(_OPTIONS.get(kind.__name__, ""))]
    if kind.__name__ in ("StringToNominal", "StringToWordVector"):
        steps.insert(0, Filter.from_spec("NominalToString -C 5"))
    base = "ZeroR" if kind.__name__ == "NominalToString" else "NaiveBayes"
    chain = Filter.from_spec("MultiFilter").replace(filters=steps)
    return Classifier.from_spec(f"FilteredClassifier -W {base}").replace(filter=chain)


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
