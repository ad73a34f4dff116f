"""Many classes from two-class members."""

from itertools import combinations
from typing import Annotated, Literal

import numpy as np

from wekalike.plugin import (
    Attribute,
    Base,
    Bools,
    DataError,
    Dataset,
    Fitted,
    Floats,
    Handles,
    Header,
    Inputs,
    Ints,
    Job,
    Model,
    Option,
    Random,
    Seed,
    default_scheme,
    require_memory,
)
from wekalike.plugin.ensembles import (
    WrappedModel,
    check_members,
    combined_inputs,
    data_seeded_random,
    resampled_by_weight,
)
from wekalike.plugin.evaluation import class_priors
from wekalike.plugin.java import EPSILON, log, row_totals, total
from wekalike_plugins.classifiers.meta._base_checks import require_base_class, with_class_kind
from wekalike_plugins.classifiers.meta._boosting import softmax
from wekalike_plugins.classifiers.meta._decomposing import Assemble, Decomposing, under_own_class
from wekalike_plugins.common.coupling import couple
from wekalike_plugins.common.empty_classes import empty_classes, without_empty_winners

_ONE_AGAINST_ALL, _RANDOM_CODE, _EXHAUSTIVE_CODE, _PAIRS = range(4)
_MOST_DRAWS = 101  # for a code in which each member and each class has both signs
_MOST_REDRAWS = 1000  # for one in which no two classes are alike
_BYTES_PER_MEMBER = 4000
_TITLE = "MultiClassClassifier\n\n"


class OnlyMember(WrappedModel):
    """For two classes."""

    member: Fitted

    @property
    def wrapped(self) -> Fitted:
        return self.member

    def describe(self, header: Header) -> str:
        return f"{_TITLE}Classifier 1\n{self.member}\n\n"


class _Scoring(Model):
    members: tuple[Fitted, ...]
    priors: Floats  # the answer where no class scores
    empty: tuple[int, ...]  # the classes without rows

    def scores(self, data: Dataset) -> Floats:
        raise NotImplementedError

    def distribution(self, data: Dataset) -> Floats:
        def among(rows: Dataset, allowed: Bools) -> Floats:
            scores = self.scores(rows) * allowed
            totals = row_totals(scores)[:, None]
            result = np.tile(self.priors, (len(rows), 1))
            return np.divide(scores, totals, out=result, where=totals > EPSILON)

        return without_empty_winners(among, data, self.empty)

    def answers(self, data: Dataset) -> list[Floats]:
        return [member.raw_distribution(under_own_class(data, member)) for member in self.members]

    def inputs(self, header: Header) -> Inputs:
        return combined_inputs(header, self.members)

    def validate(self, header: Header) -> None:
        for member in self.members:
            check_members([member], under_own_class(Dataset.empty(header), member).header)
        outputs = {member.header.outputs for member in self.members}
        if outputs != {2} or self.priors.shape != (header.outputs,):
            raise ValueError("the members do not fit the class")


class CodedMembers(_Scoring):
    code: Bools  # by member: which classes are its positive ones
    decoding: str  # "positive", "sum" or "log"

    def scores(self, data: Dataset) -> Floats:
        answers = self.answers(data)
        if self.decoding == "positive":
            return np.column_stack([answer[:, 1] for answer in answers])
        by_logs = self.decoding == "log"
        scores = np.full((len(data), len(self.priors)), float(by_logs))
        for answer, sides in zip(answers, self.code.astype(np.intp), strict=True):
            scores += (log(EPSILON + (1 - 2 * EPSILON) * answer) if by_logs else answer)[:, sides]
        return softmax(scores) if by_logs else scores

    def describe(self, header: Header) -> str:
        parts = [_TITLE]
        for number, (member, sides) in enumerate(zip(self.members, self.code, strict=True), 1):
            classes, tag = _numbers(sides), "Empty"
            if classes:
                tag = f"Strings: {' '.join(classes)} \nInvert: false\nCols: {','.join(classes)}\n"
            parts.append(f"Classifier {number}, using indicator values: {tag}\n{member}\n\n")
        return "".join(parts)

    def validate(self, header: Header) -> None:
        super().validate(header)
        if self.code.shape != (len(self.members), header.outputs):
            raise ValueError("the code does not fit the members")


class PairedMembers(_Scoring):
    pairs: Ints  # the two classes of each member; a pair without rows has none
    pair_weights: Floats
    is_coupled: bool

    def scores(self, data: Dataset) -> Floats:
        answers, classes = self.answers(data), len(self.priors)
        if self.is_coupled:
            first_shares = np.column_stack([answer[:, 0] for answer in answers])
            return couple(first_shares, self.pairs, self.pair_weights, classes)
        votes, rows = np.zeros((len(data), classes)), np.arange(len(data))
        for answer, pair in zip(answers, self.pairs, strict=True):
            votes[rows, np.where(answer[:, 0] > answer[:, 1], *pair)] += 1
        return votes

    def describe(self, header: Header) -> str:
        members = dict(zip(map(tuple, self.pairs.tolist()), self.members, strict=True))
        return _TITLE + "".join(
            f"Classifier {number}, {first + 1} vs {second + 1}\n{members[first, second]}\n\n"
            if (first, second) in members
            else f"Classifier {number} Skipped (no training examples)\n"
            for number, (first, second) in enumerate(combinations(range(header.outputs), 2), 1)
        )

    def validate(self, header: Header) -> None:
        super().validate(header)
        if not (
            self.pairs.shape == (len(self.members), 2)
            and self.pair_weights.shape == (len(self.members),)
            and ((self.pairs >= 0) & (self.pairs < header.outputs)).all()
        ):
            raise ValueError("the pairs do not fit the class")


class MultiClassClassifier(Decomposing):
    """Tells many classes apart with a scheme that need only know two.

    Each member learns one class against the rest, some classes against the others, or one class
    against another. With two classes there is just one member.

    Learnt figures
    --------------
    For three or more classes, `fitted.model.members` has the members. `fitted.model.code` marks the
    positive classes of each or, with -M 3, `fitted.model.pairs` has its two classes.

    References
    ----------
    Dietterich and Bakiri (1995), Solving Multiclass Learning Problems via Error-Correcting Output
    Codes.

    Hastie and Tibshirani (1998), Classification by Pairwise Coupling.

    Examples
    --------
    >>> import wekalike
    >>> from wekalike.classifiers import MultiClassClassifier
    >>> MultiClassClassifier(method=3).fit(wekalike.load_dataset("iris")).model.pairs.tolist()
    [[0, 1], [0, 2], [1, 2]]
    """

    method: Annotated[
        Literal[0, 1, 2, 3],
        Option("-M", "0: one against all; 1: a random code; 2: the exhaustive code; 3: pairs."),
    ] = 0
    coupling: Annotated[
        bool, Option("-P", "With -M 3, couple the members' probabilities instead of voting.")
    ] = False
    log_loss_decoding: Annotated[
        bool, Option("-L", "With -M 1 or 2, multiply the members' probabilities, not add them.")
    ] = False
    width_factor: Annotated[
        float, Option("-R", "With -M 1, the members per class.", min=0, max=1e9)
    ] = 2.0
    seed: Seed = 1
    base: Base = default_scheme("weka.classifiers.functions.Logistic")

    def __post_init__(self) -> None:
        require_base_class(self, Handles.NOMINAL_CLASS)

    def capabilities(self) -> Handles:
        return with_class_kind(super().capabilities(), Handles.NOMINAL_CLASS)

    def plan(self, data: Dataset) -> tuple[Assemble, list[Job]]:
        data = resampled_by_weight(data, self.base, data_seeded_random(data, self.seed))
        classes = len(data.header.classes)
        if classes <= 2:
            return lambda members: OnlyMember(member=members[0]), [Job(self.base, data)]
        count = self._member_count(classes)
        require_memory(
            count * (_BYTES_PER_MEMBER + 8 * len(data)), "A member for each pair or code"
        )
        priors, empty = class_priors(data), empty_classes(data)
        if self.method == _PAIRS:
            sizes = np.bincount(data.y, minlength=classes)
            pairs = [pair for pair in combinations(range(classes), 2) if sizes[list(pair)].any()]
            views = [_pair_rows(data, *pair) for pair in pairs]
            return lambda members: PairedMembers(
                members=members,
                priors=priors,
                empty=empty,
                pairs=np.array(pairs, dtype=np.intp),
                pair_weights=np.array([total(view.weights) for view in views]),
                is_coupled=self.coupling,
            ), [Job(self.base, view) for view in views]
        code = self._code(data, count, classes)
        decoding = "log" if self.log_loss_decoding else "sum"
        return lambda members: CodedMembers(
            members=members,
            priors=priors,
            empty=empty,
            code=code,
            decoding="positive" if self.method == _ONE_AGAINST_ALL else decoding,
        ), [Job(self.base, _coded_rows(data, sides)) for sides in code]

    def _member_count(self, classes: int) -> int:
        return (
            classes,
            max(2, int(classes * self.width_factor)),
            2 ** min(classes - 1, 62) - 1,
            classes * (classes - 1) // 2,
        )[self.method]

    def _code(self, data: Dataset, members: int, classes: int) -> Bools:
        if self.method == _ONE_AGAINST_ALL:
            return np.eye(classes, dtype=bool)
        if self.method == _RANDOM_CODE:
            return _random_code(data_seeded_random(data, self.seed), members, classes)
        code: Bools = np.arange(members)[:, None] >> np.arange(classes)[::-1] & 1 == 1
        code[:, 0] = True
        return code


def _random_code(random: Random, members: int, classes: int) -> Bools:
    def draw() -> Bools:
        draws = [random.next_double() for _ in range(members * classes)]
        return np.reshape(draws, (members, classes)) >= 0.5

    for _ in range(_MOST_DRAWS):
        code = draw()
        if all((code.any(axis) & ~code.all(axis)).all() for axis in (0, 1)):
            break
    for _ in range(_MOST_REDRAWS):
        if np.unique(code, axis=1).shape[1] == classes:
            return code
        code = draw()
    raise DataError(
        f"MultiClassClassifier found no code of {members} members that tells {classes} classes "
        "apart. Raise -R."
    )


def _numbers(sides: Bools) -> list[str]:
    return [str(label + 1) for label in np.flatnonzero(sides).tolist()]


def _coded_rows(data: Dataset, sides: Bools) -> Dataset:
    name = data.header.classes[sides.argmax()] if sides.sum() == 1 else "_".join(_numbers(sides))
    attribute = Attribute.nominal(data.header.class_attribute.name, (f"neg_{name}", f"pos_{name}"))
    return data.with_targets(sides[data.y].astype(np.float64), attribute)


def _pair_rows(data: Dataset, first: int, second: int) -> Dataset:
    header, rows = data.header, data.take((data.y == first) | (data.y == second))
    labels = header.classes[first], header.classes[second]
    attribute = Attribute.nominal(header.class_attribute.name, labels)
    return rows.with_targets((rows.y == second).astype(np.float64), attribute)
