"""The data sets and figures of Zeng and Martinez's study."""

from typing import TypeAlias

Figures: TypeAlias = dict[str, dict[str, float]]
"""By measure (accuracy, agreement, hidden_units, storage), then by model."""

_COLUMNS = (
    *(("accuracy", model) for model in ("std", "scalar", "vector", "bag")),
    *(("agreement", model) for model in ("std", "scalar", "vector")),
    *(("hidden_units", model) for model in ("std", "member", "vector")),
    ("storage", "vector"),
)
_ROWS = {
    "bupa": (68.6, 69.1, 70.5, 71.2, 83.2, 88.1, 91.2, 9.3, 8.5, 9.6, 11),
    "flag": (62.2, 62.5, 63.5, 63.4, 80.9, 83.6, 89.1, 7.9, 9.0, 16.4, 18),
    "german": (73.4, 74.2, 75.0, 75.3, 85.1, 86.4, 88.9, 7.1, 9.8, 10.3, 11),
    "glass": (62.1, 62.1, 64.6, 66.2, 82.1, 83.7, 89.8, 8.5, 8.9, 17.2, 19),
    "hayes": (79.8, 80.6, 81.1, 81.3, 93.5, 98.9, 99.8, 5.6, 5.8, 16.3, 28),
    "heart-c": (82.7, 83.8, 84.0, 84.0, 93.0, 95.6, 96.0, 7.2, 7.1, 13.2, 19),
    "heart-h": (80.5, 82.7, 81.4, 81.2, 91.1, 93.3, 92.7, 6.3, 7.0, 12.8, 18),
    "heart-s": (83.3, 83.7, 84.4, 83.9, 92.1, 95.2, 95.9, 6.8, 7.0, 12.0, 17),
    "horse": (65.3, 65.6, 66.2, 68.5, 78.6, 81.3, 84.6, 8.9, 8.9, 10.9, 12),
    "iris": (92.9, 95.9, 96.0, 95.7, 94.3, 98.5, 99.2, 5.3, 5.3, 11.3, 21),
    "led7": (71.3, 72.6, 73.0, 73.0, 89.9, 98.1, 98.8, 9.2, 9.6, 25.8, 27),
    "led17": (65.6, 66.5, 69.0, 68.6, 78.4, 81.5, 87.5, 11.1, 11.0, 21.9, 20),
    "pima": (75.8, 76.3, 76.9, 76.5, 90.9, 95.1, 95.4, 7.3, 8.1, 8.7, 11),
    "voting": (95.5, 95.9, 96.0, 95.7, 98.3, 98.9, 98.9, 6.2, 5.9, 13.1, 22),
    "wave21": (81.5, 82.6, 84.2, 83.1, 87.7, 89.5, 92.6, 7.3, 7.5, 13.6, 18),
    "zoo": (93.6, 94.7, 94.7, 94.7, 97.3, 98.0, 98.2, 8.7, 7.3, 20.8, 28),
}

SET_NAMES = tuple(_ROWS)
OTHER_FILE_NAMES = {"german": "credit-g", "pima": "diabetes", "voting": "vote"}
"""What WEKA's examples, and so arff_data/, call some of the sets."""

UNBUNDLED = {
    "flag": "Flags; drop the country's name, and make religion the class",
    "heart-c": "Heart Disease, Cleveland; two classes",
    "heart-h": "Heart Disease, Hungarian; two classes",
    "horse": "Horse Colic; make outcome the class, and drop surgical lesion",
}
"""The sets that no package provides, as the UCI Machine Learning Repository lists them."""


def published_figures(name: str) -> Figures:
    figures: Figures = {}
    for (measure, model), value in zip(_COLUMNS, _ROWS[name], strict=True):
        figures.setdefault(measure, {})[model] = value
    figures["hidden_units"]["bag"] = round(10 * figures["hidden_units"]["member"])
    return figures
