"""Each built-in learner's docstring has an example that runs."""

import doctest

import pytest

from wekalike import Classifier, Filter
from wekalike.discovery.registry import built_in_schemes
from wekalike.plugin.kinds import Learner
from wekalike.scheme.documentation import sections


def by_name(kind):
    return pytest.mark.parametrize(
        "scheme", built_in_schemes(kind), ids=lambda each: each.full_name().removeprefix("weka.")
    )


@by_name(Learner)
def test_the_example_runs(scheme):
    text = sections(scheme).get("Examples", "")
    example = doctest.DocTestParser().get_doctest(text, {}, scheme.__name__, None, None)
    results = doctest.DocTestRunner().run(example)
    assert results.failed == 0
    assert results.attempted or issubclass(scheme, Filter)


@by_name(Classifier)
def test_a_classifier_says_which_figures_can_be_read(scheme):
    assert sections(scheme).get("Learnt figures")
