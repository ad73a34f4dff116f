"""What all schemes that learn from data share, and what fitting any of them gives."""

from typing import Any, ClassVar, Self

from wekalike.data import Dataset, Header
from wekalike.data.conform import Inputs, is_under
from wekalike.data.dataset import require_dataset
from wekalike.errors import CapabilityError
from wekalike.learners.capabilities import (
    WAIVABLE,
    Handles,
    check_class,
    check_features,
    check_rows,
)
from wekalike.learners.empty_columns import without_empty_strings
from wekalike.options.option import SkipChecks
from wekalike.scheme.base import Scheme
from wekalike.scheme.record import Record


class Learner(Scheme):
    """A scheme that takes data, and declares in `handles` which data it can take."""

    handles: ClassVar[Handles] = Handles.TABULAR
    supervised: ClassVar[bool] = True
    """Whether the scheme needs a class, of a kind in `handles`."""
    min_rows: ClassVar[int] = 1
    """The fewest rows that it can do with. If it is supervised, only rows with a class count."""

    skip_checks: SkipChecks = False

    def capabilities(self) -> Handles:
        """`handles`, unless it depends on options or on another scheme."""
        return self.handles

    def accepted(self) -> Handles:
        """The capabilities, and what -do-not-check-capabilities lets through."""
        return self.capabilities() | WAIVABLE if self.skip_checks else self.capabilities()

    @property
    def wants_inferred_roles(self) -> bool:
        """Whether the roles of its data are inferred without being asked for."""
        return False

    def display_name(self) -> str:
        """What messages call the scheme."""
        return type(self).__name__

    def check_header(self, header: Header) -> None:
        """Refuse attributes, or a class, of a kind that the scheme cannot handle."""
        name, handles = self.display_name(), self.accepted()
        check_features(name, handles, header)
        if self.supervised:
            check_class(name, handles, header)

    def admit(self, data: Dataset) -> Dataset:
        """Refuse data that the scheme cannot handle; return the rows that it is to learn from."""
        name, handles = self.display_name(), self.accepted()
        data = require_dataset(data)
        if self.supervised:
            data = data.with_default_class()
        if Handles.STRING_ATTRIBUTES not in handles:
            data = without_empty_strings(data, self)
        self.check_header(data.header)
        usable = data.labelled() if self.supervised else data
        self._check_row_count(usable)
        admitted = data if Handles.UNLABELLED_ROWS in handles else usable
        check_rows(name, handles, admitted)
        return admitted

    def _check_row_count(self, usable: Dataset) -> None:
        if len(usable) < self.min_rows:
            raise CapabilityError(
                f"{self.display_name()} needs {self.min_rows} or more training rows"
                f"{' with a known class' * self.supervised}, and there are {len(usable)}."
            )

    def as_trained(self, model: Any) -> Self:
        """The options as WEKA shows them after training, for schemes that overwrite their own."""
        return self


class Learnt(Record):
    """The frozen results of a learner of any kind."""

    def validate(self, header: Header) -> None:
        """Raise `ValueError` unless the model is whole and fits the header.

        This runs on models read from a file. A model that hands arrays to an unchecked kernel
        must check their types, shapes and indices here.
        """


class FittedScheme(Record):
    """A learner's options, the header that it learnt from, and its model: what a model file holds.

    Each kind has a subclass, which narrows the types of the fields.
    """

    scheme: Learner
    header: Header
    model: Learnt

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.scheme!r} on {self.header.relation!r}>"

    def validate(self) -> None:
        """Raise unless the parts, which were read from a file, fit each other."""
        self.model.validate(self.header)

    @property
    def inputs(self) -> Inputs:
        """What the model asks of new rows."""
        return Inputs(self.header)

    def conform(self, data: Dataset) -> Dataset:
        """The rows under the training header, with columns matched by name and labels by text."""
        return data if is_under(require_dataset(data), self.header) else self.inputs.conform(data)
