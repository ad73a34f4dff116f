import pytest

import wekalike
from tools.manual import follow


def test_the_guide_filters_and_selects(tmp_path):
    results = follow("filters.md", tmp_path)
    assert [line for line, output in results.outputs.items() if output.err] == []
    assert "Ranked attributes" in str(results.names["selection"])
    assert "10(100 %)   3 petallength" in results.printed_by("CfsSubsetEval")
    assert "eigenvalue" in results.printed_by("attributeSelection.PrincipalComponents")

    def written(name):
        return wekalike.read_data(tmp_path / f"{name}.arff").with_class(-1)

    assert written("standardised").x.std(axis=0, ddof=1) == pytest.approx(1, abs=1e-5)
    assert written("few").y.tolist() == [0] * 5
    assert written("petals").header.names == ("petallength", "petalwidth", "class")
    assert written("renamed").header.names[0] == "length_sepal"
    assert len(written("components").header.features) == 3
