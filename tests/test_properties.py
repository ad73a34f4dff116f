"""What holds for every classifier, on seeded random options, nestings and data."""

import itertools
import warnings

import numpy as np
import pytest

from tools.differential.draw import Draw, all_families
from wekalike import Classifier, WekalikeError, WekalikeWarning, read_data, set_threads
from wekalike.store import model_bytes, model_from_bytes

CLASSIFIERS = [family for family in all_families() if family.is_classifier]
MEMBERS = [family for family in CLASSIFIERS if family.as_member]
SETTINGS = [(1, "plain"), (3, "avx2"), (2, "best")]
GENERAL_FLAGS = ("-o", "-force-batch-training")
CASES_EACH = 3
MOST_DRAWS = 2 * CASES_EACH  # A scheme that refuses most draws would hardly be tested.

pytestmark = pytest.mark.parametrize(
    "family", CLASSIFIERS, ids=lambda family: family.name.rpartition(".")[2]
)


def drawn_cases(family, folder):
    for seed in range(MOST_DRAWS):
        draw = Draw.for_case(family, f"{family.name}/{seed}", MEMBERS)
        words = [word for word in family.generate(draw) if word not in GENERAL_FLAGS]
        draw.data.write(folder)
        training, test = (
            read_data(folder / name).with_class(-1)
            for name in (draw.data.path, draw.data.second_path)
        )
        try:
            yield (
                Classifier.from_spec(family.name).from_options(words).fit(training),
                training,
                test,
            )
        except WekalikeError:  # Some draws pair a scheme with data or options that it refuses.
            continue


@pytest.fixture
def cases(family, tmp_path):
    with warnings.catch_warnings(action="ignore", category=WekalikeWarning):
        found = list(itertools.islice(drawn_cases(family, tmp_path), CASES_EACH))
        assert len(found) == CASES_EACH, "most draws are refused"
        yield found


def test_threads_and_vector_level_change_no_bit(cases, monkeypatch):
    for (fitted, training, test), (threads, level) in itertools.product(cases, SETTINGS):
        monkeypatch.delenv("WEKALIKE_SIMD", raising=False)
        expected = fitted.distribution(test).tobytes()
        set_threads(threads)
        monkeypatch.setenv("WEKALIKE_SIMD", level)
        again = fitted.scheme.fit(training.compacted())
        assert again.distribution(test).tobytes() == expected, fitted.scheme
        assert again.describe() == fitted.describe(), fitted.scheme


def test_distributions_sum_to_one_or_abstain(cases):
    for fitted, _, test in cases:
        outputs = fitted.distribution(test)
        if test.header.classes:
            sums = outputs.sum(axis=1)
            assert ((outputs >= 0) & (outputs <= 1)).all(), fitted.scheme
            assert (np.isclose(sums, 1, rtol=0, atol=1e-6) | (sums == 0)).all(), fitted.scheme
        else:
            assert not np.isinf(outputs).any(), fitted.scheme


def test_options_and_models_survive_being_written(cases):
    for fitted, _, test in cases:
        written = fitted.scheme.spec()
        assert Classifier.from_spec(written).spec() == written
        reloaded = model_from_bytes(model_bytes(fitted))
        assert reloaded.distribution(test).tobytes() == fitted.distribution(test).tobytes()
        assert reloaded.describe() == fitted.describe()
