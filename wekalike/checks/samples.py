"""Small data sets, made to hold everything that a scheme declares it can handle."""

from dataclasses import replace

import numpy as np

from wekalike.arrays import Floats
from wekalike.data import Attribute, Dataset, Header, Kind
from wekalike.java.dates import DEFAULT_DATE_PATTERN
from wekalike.learners.capabilities import Handles

_ROWS = 36
_MEASURED_ROWS = 90
_GROUPS = 3
_DAY = 86_400_000
_TEXTS = ("red apple pie", "green tea", "blue sky and blue sea")
_NESTED = Header("parts", (Attribute("length"),))

_FEATURES = {
    Handles.NUMERIC_ATTRIBUTES: (Attribute("width"), Attribute("height")),
    Handles.NOMINAL_ATTRIBUTES: (
        Attribute.nominal("colour", ["red", "green", "blue", "never used"]),
        Attribute.nominal("shape", ["round", "flat", "long"]),
    ),
    Handles.DATE_ATTRIBUTES: (Attribute("day", Kind.DATE, date_format=DEFAULT_DATE_PATTERN),),
    Handles.STRING_ATTRIBUTES: (Attribute("note", Kind.STRING),),
    Handles.RELATIONAL_ATTRIBUTES: (Attribute("parts", Kind.RELATIONAL, nested=_NESTED),),
}
_CLASSES = {
    Handles.NOMINAL_CLASS: Attribute.nominal("class", ["a", "b", "c"]),
    Handles.NUMERIC_CLASS: Attribute("class"),
    Handles.DATE_CLASS: Attribute("class", Kind.DATE, date_format=DEFAULT_DATE_PATTERN),
}


def class_attributes(handles: Handles) -> list[Attribute]:
    """A class attribute of each kind that is declared."""
    return [attribute for need, attribute in _CLASSES.items() if need in handles]


def sample(handles: Handles, target: Attribute, seed: int) -> Dataset:
    """Rows from three groups, which every attribute tells apart, but none without error."""
    features = [each for need, some in _FEATURES.items() if need in handles for each in some]
    random = np.random.default_rng(seed)
    groups = np.arange(_ROWS) % _GROUPS
    columns = []
    for attribute in features:
        strays = random.random(_ROWS) < 0.2
        noisy = np.where(strays, random.integers(_GROUPS, size=_ROWS), groups)
        columns.append(_cells(attribute, noisy + random.random(_ROWS).round(2) * 0.9))
    columns.append(_cells(target, groups + random.random(_ROWS).round(2) * 0.9))
    pools = {
        index: _TEXTS if attribute.kind is Kind.STRING else _bags()
        for index, attribute in enumerate(features)
        if attribute.is_pooled
    }
    header = Header("sample", (*features, target), len(features))
    return Dataset(header, np.column_stack(columns), pools=pools)


def measurements(target: Attribute, seed: int) -> Dataset:
    """Two numeric attributes that tell three groups apart well, and a class that follows them."""
    random = np.random.default_rng(seed)
    groups = np.arange(_MEASURED_ROWS) % _GROUPS
    spread = random.random((_MEASURED_ROWS, 3)) * 0.9
    levels = np.column_stack([groups, (groups + 1) % _GROUPS]) * 2 + spread[:, :2] + 1
    header = Header("measurements", (*_FEATURES[Handles.NUMERIC_ATTRIBUTES], target), 2)
    return Dataset(header, np.column_stack([levels, _cells(target, groups + spread[:, 2] / 3)]))


def in_other_units(data: Dataset, columns: list[int], scale: float, shift: float) -> Dataset:
    cells = data.values.copy()
    cells[:, columns] = cells[:, columns] * scale + shift
    return with_cells(data, cells)


def with_outliers(data: Dataset) -> Dataset:
    """Each numeric attribute lies far outside its usual range in one of the first rows."""
    cells = data.values.copy()
    for row, column in enumerate(data.header.feature_indices):
        if data.header.attributes[column].kind is Kind.NUMERIC:
            cells[row, column] = (cells[row, column] + 1) * 50 ** (row + 1)
    return with_cells(data, cells)


def with_unused_first_label(data: Dataset) -> Dataset:
    """The first label is the one that a tie, or a count of zeros, falls to."""
    target = replace(data.header.class_attribute, labels=("unused", *data.header.classes[:-1]))
    kept = data.take(data.targets < len(target.labels) - 1)
    return kept.with_targets(kept.targets + 1, target).compacted()


def with_cells(data: Dataset, cells: Floats) -> Dataset:
    return Dataset(data.header, cells, data.weights, pools=data.pools)


def with_class_cells(data: Dataset, targets: Floats | float) -> Dataset:
    """Other class values, in the stored table too, unlike `Dataset.with_targets`."""
    cells = data.values.copy()
    cells[:, data.header.class_position] = targets
    return with_cells(data, cells)


def with_gaps(data: Dataset) -> Dataset:
    """Scattered missing values, a row of nothing else, and the first attribute never known."""
    gaps = np.random.default_rng(0).random((len(data), len(data.columns))) < 0.2
    gaps[1, :] = gaps[:, 0] = True
    gaps[:, data.header.class_position] = False
    return with_cells(data, np.where(gaps, np.nan, data.values))


def with_unlabelled_rows(data: Dataset) -> Dataset:
    return with_class_cells(data, np.where(np.arange(len(data)) % 7 == 0, np.nan, data.targets))


def with_uneven_weights(data: Dataset) -> Dataset:
    """Weights that favour the middle group, and differ within each."""
    rows = np.arange(len(data))
    return data.with_weights(np.where(rows % _GROUPS == 1, 9.0, 0.25) * (1 + rows % 5))


def with_contradictions(data: Dataset) -> Dataset:
    """Each row twice, the second time with the class of another."""
    twice = data.take(np.tile(np.arange(len(data)), 2))
    return with_class_cells(twice, np.concatenate([data.targets, np.roll(data.targets, 1)]))


def with_class_first(data: Dataset) -> Dataset:
    return data.select([data.header.class_position, *data.header.feature_indices]).compacted()


def with_one_label(data: Dataset) -> Dataset:
    target = replace(data.header.class_attribute, labels=data.header.classes[:1])
    return data.with_targets(np.zeros(len(data)), target).compacted()


def as_sparse(data: Dataset) -> Dataset:
    """Sparse storage, with rows that still print, and so seed a generator, as dense ones."""
    cells, forms = data.sparse_cells(), data.sparse_rows
    return Dataset(data.header, cells, data.weights, pools=data.pools, sparse_rows=forms)


def as_view(data: Dataset) -> Dataset:
    """The same rows as part of a larger table, as a fold, a bag or a subspace has them."""
    rows, width = data.values.shape
    stored = with_class_cells(data, data.targets[::-1]).values
    cells = np.column_stack([np.arange(2 * rows), np.vstack([stored, stored[::-1]])])
    header = Header(data.header.relation, (Attribute("other"), *data.header.attributes), width)
    whole = Dataset(header, cells, pools={index + 1: pool for index, pool in data.pools.items()})
    view = whole.take(np.arange(2 * rows - 1, rows - 1, -1)).select(range(1, width + 1))
    return view.with_targets(data.targets)


def _cells(attribute: Attribute, levels: Floats) -> Floats:
    if attribute.kind is Kind.NUMERIC:
        return levels.round(2)
    if attribute.kind is Kind.DATE:
        return np.floor(levels * 10) * _DAY
    return np.minimum(np.floor(levels), (len(attribute.labels) or _GROUPS) - 1)


def _bags() -> tuple[Dataset, ...]:
    return tuple(Dataset(_NESTED, np.full((size + 1, 1), float(size))) for size in range(_GROUPS))
