from wekalike.plugin import Array, Floats, Ints
from wekalike_plugins.classifiers.trees._gradient_boosting.binning import BinnedData
from wekalike_plugins.classifiers.trees._gradient_boosting.training import BoostingSettings

class Booster:
    def __init__(
        self,
        data: BinnedData,
        targets: Floats,
        weights: Floats,
        classes: int,
        starts: Floats,
        training_rows: int,
        settings: BoostingSettings,
        seed: int,
    ) -> None: ...
    def boost(self, rounds: int) -> None: ...
    def held_out_loss(self) -> float: ...
    def trees(self) -> tuple[Array, Ints]: ...
