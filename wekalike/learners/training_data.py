"""What a user hands to `fit`, as a data set with its class and its roles."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from wekalike.data import Attribute, Dataset, Kind
from wekalike.data.header import MOST_LABELS
from wekalike.data.text import number_text
from wekalike.learners.capabilities import Handles
from wekalike.learners.learner import Learner
from wekalike.roles.options import Roles

if TYPE_CHECKING:
    import pandas as pd

TrainingData: TypeAlias = "Dataset | pd.DataFrame"


def training_data(
    data: TrainingData,
    target: Hashable | None = None,
    roles: Roles | None = None,
    *,
    schemes: Sequence[Learner] = (),
) -> Dataset:
    """The class is `target`, else the data set's own, else the last column."""
    is_frame = not isinstance(data, Dataset)
    if not isinstance(data, Dataset):
        from wekalike.interop.frames import from_pandas

        data = from_pandas(data, -1 if target is None else target)
    elif target is not None:
        data = data.with_class(target if isinstance(target, int) else str(target))
    data = data.with_default_class()
    if roles is not None or not data.header.has_roles:
        roles = roles_for(schemes, roles)
    if roles is not None and roles.are_given:
        from wekalike.roles.applying import apply_roles

        data = apply_roles(data, roles)
    return with_class_for(schemes, data) if is_frame else data


def roles_for(schemes: Iterable[Learner], roles: Roles | None) -> Roles | None:
    """The roles, which are inferred as well if a scheme asks for that."""
    if any(scheme.wants_inferred_roles for scheme in schemes):
        return (roles or Roles()).replace(infer=True)
    return roles


def with_class_for(schemes: Sequence[Learner], data: Dataset) -> Dataset:
    """For data that declares no types: a class of numbers that are meant as labels is nominal.

    That is two values if all the schemes can classify, and a few whole numbers if one of them can
    do nothing else. A class that has been given a role keeps it.
    """
    attribute = data.header.class_attribute
    handles = [scheme.capabilities() for scheme in schemes]
    if attribute.kind is not Kind.NUMERIC or attribute.role or not handles:
        return data
    if not all(Handles.NOMINAL_CLASS in each for each in handles):
        return data
    targets = data.targets
    values = np.unique(targets[~np.isnan(targets)])
    are_few = 2 < len(values) <= MOST_LABELS and (values == np.round(values)).all()
    only_classifies = any(Handles.NUMERIC_CLASS not in each for each in handles)
    if not (len(values) == 2 or (are_few and only_classifies)):
        return data
    labels = tuple(number_text(value, None) for value in values.tolist())
    nominal = Attribute(attribute.name, Kind.NOMINAL, labels, role="nominal")
    indices = np.where(np.isnan(targets), np.nan, np.searchsorted(values, targets))
    return data.with_targets(indices, nominal).compacted()
