import pickle
import subprocess
import sys

import numpy as np
import pytest

import wekalike
from tools.write_stubs import stubs
from wekalike import classifiers, filters
from wekalike.classifiers import J48, Bagging
from wekalike.discovery.registry import built_in_schemes

WHAT_IS_IMPORTED = """
import sys, wekalike
print([name for name in sys.modules if name.startswith(("wekalike.", "numpy"))])
from wekalike.classifiers import J48
str(wekalike.cross_validate(J48(), wekalike.load_dataset("iris")))
print([name for name in ("pandas", "scipy", "sklearn", "typer") if name in sys.modules])
print([name for name in sys.modules if name.endswith(("bagging", "importlib.metadata"))])
"""


def test_names_are_imported_on_first_use():
    done = subprocess.run([sys.executable, "-c", WHAT_IS_IMPORTED], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n[]\n[]\n", "")


@pytest.mark.source
def test_the_stubs_are_up_to_date():
    stale = [path.name for path, text in stubs().items() if path.read_text() != text]
    assert not stale, "run `python -m tools.write_stubs`"


def test_every_exported_name_resolves():
    assert all(getattr(wekalike, name).__name__ == name for name in wekalike.__all__)
    for module, kind in ((classifiers, wekalike.Classifier), (filters, wekalike.Filter)):
        assert {getattr(module, name) for name in dir(module)} >= set(built_in_schemes(kind))


def test_names_that_are_not_exported():
    assert not any(hasattr(classifiers, name) for name in ("Remove", "j48", "R", "J49", "_x"))
    with pytest.raises(ImportError, match="SupervisedDiscretize or UnsupervisedDiscretize"):
        from wekalike.filters import Discretize  # noqa: F401
    with pytest.raises(ImportError, match="WEKA class that wekalike does not have"):
        from wekalike.filters import Transpose  # noqa: F401


def test_the_library_and_the_command_line_agree(cli):
    scheme = Bagging(iterations=3, base=J48(min_weight=5))
    result = wekalike.cross_validate(scheme, wekalike.load_dataset("labor"), folds=3, seed=7)
    assert str(result) in cli("Bagging -t labor.arff -x 3 -s 7 -I 3 -W J48 -- -M 5").out


def test_bundled_sets_load_by_name():
    assert {"iris", "weather.nominal"} <= set(wekalike.dataset_names())
    assert wekalike.load_dataset("iris.arff").header.class_attribute.name == "class"
    with pytest.raises(wekalike.DataError, match="Did you mean diabetes"):
        wekalike.load_dataset("diabetis")


def test_schemes_data_models_and_evaluations_pickle(load):
    scheme, data = Bagging(iterations=2, base=J48()), load("labor")
    fitted = scheme.fit(data)
    originals = scheme, data, fitted, wekalike.evaluate(fitted, data, data)
    copies = pickle.loads(pickle.dumps(originals))
    assert list(map(str, copies)) == list(map(str, originals))
    assert np.array_equal(copies[2].distribution(copies[1]), fitted.distribution(data))
