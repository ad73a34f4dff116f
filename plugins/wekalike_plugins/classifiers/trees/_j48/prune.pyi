from wekalike_plugins.classifiers.trees._j48.draft import Draft
from wekalike_plugins.common.c45.rules import Confidence

def prune_by_estimate(draft: Draft, confidence: Confidence, raises: bool) -> None: ...
