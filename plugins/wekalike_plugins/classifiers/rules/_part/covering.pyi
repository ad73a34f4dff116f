from wekalike.plugin import Dataset
from wekalike_plugins.classifiers.rules._rule_list import Rule
from wekalike_plugins.common.c45.rules import Confidence, SplitRules

class Covering:
    def __init__(
        self,
        data: Dataset,
        rules: SplitRules,
        confidence: Confidence | None,
        keeps_midpoints: bool,
        in_weka_order: bool,
    ) -> None: ...
    @property
    def rows_left(self) -> int: ...
    def next_rule(self) -> Rule: ...
