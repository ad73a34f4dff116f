"""One model's output for one batch of test rows."""

from dataclasses import dataclass

from wekalike.arrays import Floats, Ints
from wekalike.data import Dataset
from wekalike.learners.densities import Densities
from wekalike.learners.model import predictions_from


@dataclass(frozen=True, eq=False)
class Scored:
    """Test rows, one model's output for them, and the priors of that model's training rows."""

    data: Dataset
    distribution: Floats
    priors: Floats | None = None
    decided: Floats | None = None
    """The model's decisions. Without them, the likeliest label of each row is predicted."""
    rows: Ints | None = None
    """Where the rows stand, from 0, in the data that was split."""
    densities: Densities | None = None
    training: Dataset | None = None
    """The training rows, which are kept only to judge `densities` against."""

    @property
    def predicted(self) -> Floats:
        if self.decided is None:
            return predictions_from(self.distribution, self.data.header)
        return self.decided
