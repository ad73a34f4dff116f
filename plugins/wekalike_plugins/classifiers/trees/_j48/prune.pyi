from wekalike_plugins.classifiers.trees._c45.rules import Confidence
from wekalike_plugins.classifiers.trees._j48.draft import Draft

def prune_by_estimate(draft: Draft, confidence: Confidence, raises: bool) -> None: ...
