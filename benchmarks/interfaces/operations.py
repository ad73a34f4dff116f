"""What a user does with a scheme through each interface, as functions to time."""

import pickle
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

import wekalike
from benchmarks.interfaces.shapes import Rows
from wekalike import Classifier, Filter
from wekalike.sklearn import WekaClassifier, WekaRegressor

Operations = dict[str, Callable[[], object]]


def through_python(scheme: Any, training: Rows, test: Rows, folder: Path) -> Operations:
    is_filter, path = isinstance(scheme, Filter), folder / "saved.model"
    fitted = scheme.fit(training.dataset())
    fitted = fitted[0] if is_filter else fitted
    apply = fitted.transform if is_filter else fitted.predict
    rows = test.dataset()
    takes_arrays = isinstance(scheme, Classifier) and not test.is_sparse
    row = test.x[:1] if takes_arrays else rows.take([0])
    return {
        "fit": lambda: scheme.fit(training.dataset()),
        "predict": lambda: apply(rows),
        "one row": lambda: apply(row),
        "save": lambda: wekalike.save_model(fitted, path),
        "load": lambda: wekalike.load_model(path),
    }


def through_frames(scheme: Any, training: Rows, test: Rows, folder: Path) -> Operations:
    if training.is_sparse or not isinstance(scheme, Classifier):
        return {}
    labelled, rows = _frame(training).assign(target=training.y), _frame(test)
    fitted, row = scheme.fit(labelled), rows.head(1)
    return {
        "fit": lambda: scheme.fit(labelled),
        "predict": lambda: fitted.predict(rows),
        "one row": lambda: fitted.predict(row),
    }


def through_adapter(scheme: Any, training: Rows, test: Rows, folder: Path) -> Operations:
    if not isinstance(scheme, Classifier):
        return {}
    adapter = WekaRegressor if training.y.dtype.kind == "f" else WekaClassifier
    operations = of_estimator(adapter(scheme), training, test, folder)
    return {name: operations[name] for name in ("fit", "predict", "one row")}


def of_estimator(
    estimator: Any, training: Rows, test: Rows, folder: Path, *, on_frames: bool = False
) -> Operations:
    x, rows = (_frame(each) if on_frames else each.x for each in (training, test))
    path, row = folder / "saved.pickle", rows[:1]
    estimator.fit(x, training.y)
    apply = getattr(estimator, "predict", None) or estimator.transform
    return {
        "fit": lambda: estimator.fit(x, training.y),
        "predict": lambda: apply(rows),
        "one row": lambda: apply(row),
        "save": lambda: path.write_bytes(pickle.dumps(estimator)),
        "load": lambda: pickle.loads(path.read_bytes()),
    }


def on_command_line(
    program: list[str], scheme: Any, training: Rows, test: Rows, folder: Path
) -> Operations:
    """Whole commands, with start-up and files. The same words run WEKA."""
    for name, rows in {"train": training, "test": test}.items():
        wekalike.write_data(rows.dataset(), folder / f"{name}.arff")

    def command(words: str, *options: str) -> Callable[[], object]:
        line = [*program, scheme.full_name(), *words.split(), *options]
        return lambda: subprocess.run(line, cwd=folder, check=True, capture_output=True)

    if isinstance(scheme, Filter):
        return {"fit": command("-i train.arff -o out.arff -c last", *scheme.options())}
    model = f"{Path(program[0]).name}.model"
    return {
        "fit": command(f"-t train.arff -no-cv -v -o -d {model}", *scheme.options()),
        "predict": command(f"-l {model} -T test.arff -p 0"),
    }


def _frame(rows: Rows) -> pd.DataFrame:
    return pd.DataFrame(rows.x).add_prefix("x")
