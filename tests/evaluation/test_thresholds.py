import numpy as np
import pytest

import wekalike
from wekalike.evaluation.calibration import calibration
from wekalike.evaluation.metrics import METRICS, Judges
from wekalike.evaluation.scored import Scored
from wekalike.evaluation.thresholds import best_threshold, scores_by_threshold
from wekalike.learners.model import Threshold, predictions_from


@pytest.mark.parametrize("name", ["labor", "iris"])
@pytest.mark.parametrize("metric", [m for m in METRICS if METRICS[m].judges is Judges.LABELS])
def test_the_sweep_scores_each_threshold_as_applying_it_would(load, name, metric):
    data = load(name)
    result = wekalike.cross_validate("IBk -K 7", data, 3)
    scorer = METRICS[metric].on(data, data.header.classes[1])

    def applied(value):
        labels = predictions_from(result.distribution, data.header, Threshold(1, value))
        return scorer(result.actual, result.weights, result.distribution, labels)

    thresholds = np.unique(result.distribution[:, 1])
    expected = [applied(value) for value in thresholds]
    assert scores_by_threshold(result, scorer, thresholds) == pytest.approx(expected)
    value, score = best_threshold(result, scorer)
    assert score == pytest.approx(applied(value))
    assert scorer.merit(score) >= max(map(scorer.merit, expected)) - 1e-9


def test_a_tree_is_calibrated_on_its_training_rows(load):
    data = load("iris")
    result = wekalike.evaluate(wekalike.Classifier.from_spec("J48 -M 20").fit(data), data)
    predicted, observed = calibration(result, 1)
    assert len(predicted) == 3
    assert predicted == pytest.approx(observed)


def test_no_bin_of_the_calibration_is_left_with_a_few_rows(load):
    data = load("labor").take(np.arange(100) % 57)
    chances = np.repeat([0.1, 0.2, 0.3, 0.4], [48, 2, 48, 2])
    result = wekalike.Evaluation([Scored(data, np.column_stack([1 - chances, chances]))])
    assert calibration(result, 1)[0] == pytest.approx([0.1, 0.3])
