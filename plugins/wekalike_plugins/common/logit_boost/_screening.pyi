from wekalike_plugins.common.logit_boost._scoring import ScoredRows

class ColumnScreen:
    def __init__(self, scored: ScoredRows) -> None: ...
