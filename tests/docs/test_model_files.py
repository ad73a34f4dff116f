import numpy as np

import wekalike
from tools.manual import follow


def test_a_model_is_saved_applied_converted_and_imitated(tmp_path):
    rows = follow("model-files.md", tmp_path).names["rows"]
    tree, converted, student = (
        wekalike.load_model(tmp_path / f"{name}.model").predict(rows)
        for name in ("tree", "converted", "student")
    )
    assert tree.tolist() == converted.tolist()
    assert np.mean(student == tree) > 0.9
