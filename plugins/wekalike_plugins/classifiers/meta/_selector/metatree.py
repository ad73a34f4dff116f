"""Hints from meta-attributes: a meta-tree with its file, and the published rules."""

import dataclasses
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from wekalike.plugin import DataError, Record
from wekalike.plugin.java import num
from wekalike_plugins.classifiers.meta._selector.attributes import (
    ATTRIBUTE_NAMES,
    MetaAttributes,
    named,
)
from wekalike_plugins.classifiers.meta._selector.ensembles import BOOSTING, ENSEMBLES, FOREST

SHIPPED = Path(__file__).with_name("metatree.json")
_FORMAT = "wekalike meta-tree 1"


class MetaCondition(Record):
    """A test of a meta-attribute, with the value that met it."""

    attribute: str
    value: float
    threshold: float

    @property
    def holds_at_most(self) -> bool:
        return self.value <= self.threshold

    @property
    def operator(self) -> str:
        return "<=" if self.holds_at_most else ">"

    def __str__(self) -> str:
        test = f"{self.attribute} {self.operator} {num(self.threshold, 4)}"
        return f"{test} (here {num(self.value, 4)})"


class Hint(Record):
    ensemble: str
    rule: tuple[MetaCondition, ...]  # Empty if no rule applied, or the tree is one leaf.


class HeldOutAccuracy(Record, stored_as="TrackRecord"):
    """How often a meta-tree named the winner on data sets that it had not seen, in percent."""

    data_sets: int
    held_out: float
    always_forest: float


class Hints(Record):
    """What the meta-attributes of one data set suggest."""

    values: tuple[float, ...]  # In the order of `ATTRIBUTE_NAMES`.
    metatree: Hint
    published: Hint
    record: HeldOutAccuracy
    unfamiliar: tuple[MetaCondition, ...]  # Values outside the meta-tree's training runs.

    @property
    def attributes(self) -> MetaAttributes:
        return named(self.values)


@dataclass(frozen=True)
class MetaSplit:
    attribute: str
    threshold: float
    at_most: "MetaSplit | str"  # A leaf is the name of an ensemble.
    above: "MetaSplit | str"


def follow(node: MetaSplit | str, attributes: MetaAttributes) -> Hint:
    rule = []
    while isinstance(node, MetaSplit):
        condition = _test(attributes, node.attribute, node.threshold)
        rule.append(condition)
        node = node.at_most if condition.holds_at_most else node.above
    return Hint(ensemble=node, rule=tuple(rule))


def published_hint(attributes: MetaAttributes) -> Hint:
    """The two rules that Kokol and Stiglic print. RandomForest stands for "not boosting"."""
    unpruned = _test(attributes, "C45UnprunedLeaves", 33)
    leaves = _test(attributes, "C45PrunedLeaves", 17.2)
    nodes = _test(attributes, "C45PrunedNodes", 38.5)
    if unpruned.holds_at_most and leaves.holds_at_most:
        return Hint(ensemble=FOREST, rule=(unpruned, leaves))
    if not unpruned.holds_at_most and not nodes.holds_at_most:
        return Hint(ensemble=BOOSTING, rule=(unpruned, nodes))
    return Hint(ensemble=FOREST, rule=())


@dataclass(frozen=True)
class MetaTree:
    """What the study hands to the advisor."""

    root: MetaSplit | str
    record: HeldOutAccuracy
    ranges: dict[str, tuple[float, float]]  # Of each meta-attribute, in the training runs.

    @classmethod
    def read(cls, path: str | os.PathLike[str] | None = None) -> Self:
        """A tree that `wekalike study metatree` wrote; by default the one that ships."""
        content = Path(path or SHIPPED).read_bytes()
        try:
            return cls._from_json(json.loads(content))
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            raise DataError(
                f"{path} is not a meta-tree. Name one that `wekalike study metatree` wrote, "
                "such as simplified.json."
            ) from None

    def json_text(self) -> str:
        return json.dumps({"format": _FORMAT, **dataclasses.asdict(self)}, indent=2) + "\n"

    def hints(self, attributes: MetaAttributes) -> Hints:
        unfamiliar = (
            _test(attributes, name, lowest if attributes[name] < lowest else highest)
            for name, (lowest, highest) in self.ranges.items()
            if not lowest <= attributes[name] <= highest
        )
        return Hints(
            values=tuple(attributes[name] for name in ATTRIBUTE_NAMES),
            metatree=follow(self.root, attributes),
            published=published_hint(attributes),
            record=self.record,
            unfamiliar=tuple(unfamiliar),
        )

    @classmethod
    def _from_json(cls, content: Any) -> Self:
        if content["format"] != _FORMAT:
            raise ValueError
        record, ranges = content["record"], content["ranges"]
        return cls(
            _node_from_json(content["root"]),
            HeldOutAccuracy(
                data_sets=int(record["data_sets"]),
                held_out=float(record["held_out"]),
                always_forest=float(record["always_forest"]),
            ),
            {name: (float(ranges[name][0]), float(ranges[name][1])) for name in ATTRIBUTE_NAMES},
        )


def _node_from_json(node: Any) -> MetaSplit | str:
    if node in ENSEMBLES:
        return str(node)
    if node["attribute"] not in ATTRIBUTE_NAMES:
        raise ValueError
    branches = map(_node_from_json, (node["at_most"], node["above"]))
    return MetaSplit(node["attribute"], float(node["threshold"]), *branches)


def _test(attributes: MetaAttributes, name: str, threshold: float) -> MetaCondition:
    return MetaCondition(attribute=name, value=attributes[name], threshold=threshold)
