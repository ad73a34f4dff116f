from wekalike.plugin import Dataset
from wekalike_plugins.classifiers.rules._rule_list import Rule
from wekalike_plugins.common.c45.settings import Confidence, SplitSettings

class Covering:
    def __init__(
        self,
        data: Dataset,
        settings: SplitSettings,
        confidence: Confidence | None,
        keeps_midpoints: bool,
        in_weka_order: bool,
    ) -> None: ...
    @property
    def rows_left(self) -> int: ...
    def next_rule(self) -> Rule: ...
