"""Each method trains on one thread and returns its distribution for the test rows."""

import time
from unittest import mock

import numpy as np
import pandas as pd

from wekalike.classifiers import Approximator, Auto, GradientBoostedTrees, RandomForest
from wekalike.data import Dataset

FOREST, AUTO, STUDENT, FLAML = "RandomForest", "Auto", "Student", "FLAML"
OURS = {
    FOREST: RandomForest(),
    AUTO: Auto(),
    STUDENT: Approximator(base=Auto()),
    "GradientBoostedTrees": GradientBoostedTrees(),
}
PEERS = ("CatBoost", "LightGBM", FLAML)


def predictions(method: str, training: Dataset, test: Dataset, seconds: float) -> np.ndarray:
    """The peers keep their defaults. FLAML searches its tree learners for `seconds`."""
    if method in OURS:
        return OURS[method].fit(training).distribution(test)
    is_nominal = bool(training.header.classes)
    rows, new_rows = _frame(training), _frame(test)
    if method == "CatBoost":
        import catboost

        kind = catboost.CatBoostClassifier if is_nominal else catboost.CatBoostRegressor
        model = kind(
            cat_features=list(rows.select_dtypes("category")),
            one_hot_max_size=32,
            thread_count=1,
            allow_writing_files=False,
            verbose=False,
        )
        model.fit(rows, training.y)
    elif method == "LightGBM":
        import lightgbm

        kind = lightgbm.LGBMClassifier if is_nominal else lightgbm.LGBMRegressor
        model = kind(n_jobs=1, verbose=-1).fit(rows, training.y)
    else:
        import flaml

        model = flaml.AutoML()
        # Its budget then counts CPU time, of which a busy machine takes none away.
        with mock.patch("time.time", time.process_time):
            model.fit(
                rows,
                pd.Series(training.y),
                task="classification" if is_nominal else "regression",
                estimator_list=["lgbm", "xgboost", "xgb_limitdepth", "rf", "extra_tree"],
                time_budget=seconds,
                n_jobs=1,
                seed=1,
                verbose=0,
            )
    if not is_nominal:
        return np.asarray(model.predict(new_rows))[:, None]
    distribution = np.zeros((len(test), training.header.outputs))
    distribution[:, np.asarray(model.classes_, dtype=int)] = model.predict_proba(new_rows)
    return distribution


def _frame(data: Dataset) -> pd.DataFrame:
    """A missing label is one more category, since CatBoost takes no other."""
    columns = {}
    for column, attribute in zip(data.header.feature_indices, data.header.features, strict=True):
        values = data.column(column)
        if attribute.is_nominal:
            codes = np.nan_to_num(values, nan=len(attribute.labels)).astype(int)
            values = pd.Categorical(codes, range(len(attribute.labels) + 1))
        columns[f"x{column}"] = values
    return pd.DataFrame(columns)
