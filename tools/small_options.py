"""Options under which the slower schemes fit quickly, for tests that try every built-in."""

from wekalike import Scheme

_SMALL = {
    "Approximator": "-N 100 -H 2 -W J48",
    "Auto": "-X 2 -only -B REPTree -B DecisionStump",
    "EnsembleSelector": "-I 2 -E 0",
    "GradientBoostedTrees": "-I 20 -L 0.3",
    "RandomForest": "-I 5",
    "Tune": "-X 2 -P M=1,3",
    "TuneThreshold": "-X 2 -W NaiveBayes",
}


def small(scheme: type[Scheme]) -> Scheme:
    return scheme.from_options(_SMALL.get(scheme.__name__, getattr(scheme, "checked_with", "")))
