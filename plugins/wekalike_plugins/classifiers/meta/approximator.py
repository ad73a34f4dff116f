"""One small network in the place of any ensemble."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, Protocol, Self

from wekalike.plugin import (
    Base,
    CapabilityError,
    Dataset,
    Fitted,
    Handles,
    Job,
    Option,
    Random,
    Seed,
    default_scheme,
)
from wekalike.plugin.ensembles import Wrapper, fit_and_use, resampled_by_weight
from wekalike.plugin.kinds import check_features
from wekalike_plugins.classifiers.meta._approximator import default_recipe, published_recipe
from wekalike_plugins.classifiers.meta._approximator.student import StudentModel, bytes_of_numbers
from wekalike_plugins.classifiers.meta._approximator.teacher import Teacher, random_winners
from wekalike_plugins.classifiers.meta.encoded_classifier import EncodedModel
from wekalike_plugins.common.network.encoding import usable_rows
from wekalike_plugins.common.network.model import ShallowNetwork

__all__ = ["Approximator", "StudentModel", "random_winners"]


class _Recipe(Protocol):
    def usual_row_count(self, data: Dataset) -> int: ...

    def require_room(self, data: Dataset, synthetic_rows: int, hidden_units: int) -> None: ...

    def make_student(
        self,
        teacher: Teacher,
        data: Dataset,
        synthetic_rows: int,
        hidden_units: int,
        random: Random,
    ) -> ShallowNetwork: ...


_RECIPES: dict[str, _Recipe] = {"default": default_recipe, "published": published_recipe}


class Approximator(Wrapper):
    """Trains one small network to predict as a larger model does, and keeps only the network.

    The base scheme is the teacher. It labels synthetic rows, and a network with one hidden layer,
    the student, learns those labels. `wekalike distill` measures how closely the student follows.
    WEKA has no such scheme.

    Learnt figures
    --------------
    `fitted.measures()` has `NumHiddenUnits`, and the sizes in memory as `StudentBytes` and
    `TeacherBytes`. `fitted.model.network` is the student.

    References
    ----------
    Xinchuan Zeng and Tony R. Martinez, Using a Neural Network to Approximate an Ensemble of
    Classifiers, 2000.

    Cristian Bucila, Rich Caruana and Alexandru Niculescu-Mizil, Model Compression, 2006. The
    default recipe draws its rows much as their MUNGE does.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import Approximator
    >>> scheme = Approximator(base="RandomForest -I 10", synthetic_rows=1000, hidden_units=8)
    >>> scheme.fit(wekalike.load_dataset("iris")).measures()["NumHiddenUnits"]
    8
    """

    recipe: Annotated[
        Literal["default", "published"],
        Option("-R", "The published recipe suits bagged networks, and does poorly on forests."),
    ] = "default"
    labels: Annotated[
        Literal["vector", "scalar"],
        Option("-L", "Learn the teacher's share for every class, or only its leading class."),
    ] = "vector"
    synthetic_rows: Annotated[
        int,
        Option(
            "-N",
            "Synthetic rows; 0 means five per real row and at least 60,000, or down to 20,000 "
            "on wide data (published: 500).",
            min=0,
        ),
    ] = 0
    hidden_units: Annotated[int, Option("-H", "The student's hidden units; 0 searches.", min=0)] = 0
    seed: Seed = 1
    base: Base = default_scheme("Bagging -W MultilayerPerceptron")

    def capabilities(self) -> Handles:
        unscalable = Handles.STRING_ATTRIBUTES | Handles.RELATIONAL_ATTRIBUTES
        # The student ignores the true classes, so a row without one is as good as any.
        return super().capabilities() & ~unscalable | Handles.UNLABELLED_ROWS

    @property
    def reads_text(self) -> bool:
        return False  # Whatever the teacher can, the student needs features.

    def train(self, data: Dataset) -> StudentModel:
        return self._teach(self.base.fit(self.teacher_data(data)), data)

    @property
    def trains_together(self) -> bool:
        return self.base.trains_together

    @classmethod
    def train_many(cls, jobs: Sequence[tuple[Self, Dataset]]) -> list[StudentModel]:
        def teach(number: int, teacher: Fitted) -> StudentModel:
            scheme, data = jobs[number]
            return scheme._teach(teacher, data)

        return fit_and_use(
            [Job(scheme.base, scheme.teacher_data(data)) for scheme, data in jobs], teach
        )

    def teacher_data(self, data: Dataset) -> Dataset:
        """The rows to fit the teacher on: drawn by weight, if it cannot use weights itself."""
        self._plan(data)  # Refuse now, before the teacher spends its time.
        return resampled_by_weight(data, self.base, Random(self.seed))

    def student_of(self, teacher: Fitted, data: Dataset) -> Fitted:
        """Approximate a model that is already fitted, around these rows. They need no classes."""
        data = teacher.conform(data)
        if isinstance(teacher.model, EncodedModel):
            student = self.student_of(teacher.model.base, teacher.model.encoding.transform(data))
            model = replace(teacher.model, base=student)
            return replace(teacher, scheme=teacher.scheme.replace(base=student.scheme), model=model)
        scheme = self.replace(base=teacher.scheme)
        if teacher.header.needs_encoding:
            raise CapabilityError(
                f"{teacher.scheme.display_name()} has encoded the columns with roles by itself, so "
                "a student cannot share its features. Fit the Approximator with it as the base."
            )
        check_features(scheme.display_name(), scheme.capabilities(), teacher.header)
        return replace(teacher, scheme=scheme, model=scheme._teach(teacher, data))

    def _teach(self, teacher: Fitted, data: Dataset) -> StudentModel:
        data, synthetic_rows = self._plan(data.blanked().compacted())
        labeller = Teacher(
            teacher, by_votes=self.recipe == "published", scalar=self.labels == "scalar"
        )
        threshold = None if labeller.scalar else teacher.threshold
        return StudentModel(
            network=_RECIPES[self.recipe].make_student(
                labeller, data, synthetic_rows, self.hidden_units, Random(self.seed)
            ),
            recipe=self.recipe,
            real_rows=len(data),
            synthetic_rows=synthetic_rows,
            teacher=str(teacher.scheme),
            teacher_members=len(getattr(teacher.model, "members", ())),
            teacher_bytes=bytes_of_numbers(teacher.model),
            threshold=None if threshold is None else (int(threshold[0]), float(threshold[1])),
        )

    def _plan(self, data: Dataset) -> tuple[Dataset, int]:
        """The real rows to sample around and the count of synthetic ones, if memory allows."""
        recipe = _RECIPES[self.recipe]
        data = usable_rows(data)
        synthetic_rows = self.synthetic_rows or recipe.usual_row_count(data)
        recipe.require_room(data, synthetic_rows, self.hidden_units)
        return data, synthetic_rows
