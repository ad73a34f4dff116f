"""An experiment as WEKA describes one, whether by options or in a file."""

from dataclasses import dataclass

from wekalike.errors import OptionError
from wekalike.experiment.weka.parts import Evaluator, Listener, Producer
from wekalike.learners.classifier import Classifier


@dataclass(frozen=True)
class Setup:
    data_files: tuple[str, ...]
    first_run: int
    last_run: int
    producer: Producer
    evaluator: Evaluator
    listener: Listener
    listed_schemes: tuple[Classifier, ...] = ()
    """If there are any, they take the place of the evaluator's classifier."""
    data_changes_first: bool = True
    """Rows are ordered by scheme and then by data set; if false, the other way round."""
    class_is_first: bool = False
    notes: str = ""

    def __post_init__(self) -> None:
        if self.first_run > self.last_run:
            raise OptionError(
                f"The first run ({self.first_run}) must not be above the last ({self.last_run})."
            )

    @property
    def schemes(self) -> tuple[Classifier, ...]:
        return self.listed_schemes or (self.evaluator.classifier,)

    @property
    def runs(self) -> range:
        return range(self.first_run, self.last_run + 1)
