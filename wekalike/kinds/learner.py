"""What the kinds share whose schemes are fitted to data, applied to new rows and saved."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wekalike.learners.learner import Learner
from wekalike.scheme.kind import SchemeKind

if TYPE_CHECKING:
    from wekalike.checks.check import Check
    from wekalike.checks.subject import Subject


class LearnerKind(SchemeKind):
    """A kind whose schemes learn from data. Its `subject_type` brings the checks of a learner."""

    def subject_type(self) -> type["Subject"]:
        raise NotImplementedError(f"{type(self).__name__} must define subject_type().")

    def subjects(self, scheme: Learner) -> Sequence["Subject"]:
        return self.subject_type().for_each_class(scheme)

    def checks(self) -> Sequence["Check"]:
        from wekalike.checks.learners import CHECKS

        return CHECKS

    def behave_alike(self, ours: Learner, theirs: Learner) -> bool:
        pairs = zip(self.subjects(ours), self.subjects(theirs), strict=True)
        return all(our.usual.result.is_close_to(their.usual.result) for our, their in pairs)
