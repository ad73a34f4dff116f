"""Small random data sets with the features that break ports: ties, gaps, weights, sparse rows."""

import operator
import random
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Traits:
    """What a scheme's data may have. Each allowed trait appears in some of the cases."""

    classes: tuple[str, ...] = ("nominal", "numeric")
    nominal: bool = True
    negative: bool = True
    missing: bool = True
    unlabelled: bool = True
    weights: bool = True
    sparse: bool = True
    text: bool = False


class RandomData:
    """Two ARFF files with one header. The class is last, and depends on the other attributes.

    A generator may change `rows`, `labels` or `missing`, to avoid a case in which WEKA is wrong.
    """

    path = "first.arff"
    second_path = "second.arff"

    def __init__(self, chance: random.Random, traits: Traits) -> None:
        self._chance = chance
        self.class_kind = chance.choice(traits.classes)
        kinds = ["whole", "real", "real", *["nominal"] * (2 * traits.nominal)]
        self.kinds = chance.choices(kinds, k=chance.randint(2, 7))
        self.kinds += ["text"] * traits.text
        self.rows = chance.choice([20, 40, 80, 150, 300])
        self.labels = [chance.randint(2, 5) for _ in self.kinds]
        self.classes = chance.choice([2, 2, 3, 4, 6])
        self.is_weighted = traits.weights and chance.random() < 0.3
        self.has_unlabelled = traits.unlabelled and chance.random() < 0.2
        self.missing = chance.choice([0, 0, 0.05, 0.2]) if traits.missing else 0
        self._weights = chance.choice([(1, 2, 3), (0.25, 1, 1.5), (0.35, 0.7, 1.05, 2.45)])
        self._is_sparse = traits.sparse and not traits.text and chance.random() < 0.15
        self._lowest = -3 if traits.negative else 0
        self._effects = [chance.uniform(-1, 1) for _ in self.kinds]

    @property
    def attributes(self) -> int:
        """How many there are, the class included."""
        return len(self.kinds) + 1

    @property
    def has_fractional_weights(self) -> bool:
        return self.is_weighted and any(weight % 1 for weight in self._weights)

    def write(self, folder: Path) -> None:
        for name, count in ((self.path, self.rows), (self.second_path, 25)):
            rows = "".join(self._row() + "\n" for _ in range(count))
            (folder / name).write_text(self._header() + rows, encoding="utf-8")

    def _header(self) -> str:
        lines = ["@relation random"]
        for index, (kind, labels) in enumerate(zip(self.kinds, self.labels, strict=True)):
            declared = {"nominal": _label_list("v", labels), "text": "string"}.get(kind, "numeric")
            lines.append(f"@attribute a{index + 1} {declared}")
        nominal = self.class_kind == "nominal"
        lines.append(f"@attribute class {_label_list('c', self.classes) if nominal else 'numeric'}")
        return "\n".join([*lines, "@data", ""])

    def _row(self) -> str:
        chance = self._chance
        numbers, cells = zip(*map(self._cell, self.kinds, self.labels), strict=True)
        signal = sum(map(operator.mul, self._effects, numbers)) + chance.gauss(0, 0.7)
        label = f"c{int(signal / 1.5 + 100) % self.classes}"
        target = label if self.class_kind == "nominal" else f"{signal:.2f}"
        texts = ["?" if chance.random() < self.missing else cell for cell in cells]
        texts.append("?" if self.has_unlabelled and chance.random() < 0.1 else target)
        row = ",".join(texts)
        if self._is_sparse:
            listed = (f"{index} {text}" for index, text in enumerate(texts) if not _is_zero(text))
            row = "{" + ",".join(listed) + "}"
        return row + (f",{{{chance.choice(self._weights)}}}" if self.is_weighted else "")

    def _cell(self, kind: str, labels: int) -> tuple[float, str]:
        if kind == "nominal":
            index = self._chance.randrange(labels)
            return index, f"v{index}"
        if kind == "text":
            words = ["red", "Red", "fox", "dog,", "ran", "sat.", "the", "a", "über", "x1"]
            chosen = self._chance.choices(words, k=self._chance.randint(1, 6))
            return chosen.count("fox"), f"'{' '.join(chosen)}'"
        value = round(self._chance.uniform(self._lowest, 4), 2 if kind == "real" else None)
        return value, str(value + 0)


def _label_list(prefix: str, count: int) -> str:
    return "{" + ",".join(f"{prefix}{index}" for index in range(count)) + "}"


def _is_zero(text: str) -> bool:
    return text in ("0", "0.0", "-0.0", "v0", "c0")
