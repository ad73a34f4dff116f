import pytest

from tools.manual import follow


@pytest.mark.usefixtures("forget_plugins")
def test_the_guide_finds_clusters_and_rules(tmp_path):
    results = follow("clustering.md", tmp_path)
    assert "<svg" in (tmp_path / "clusters.html").read_text(encoding="utf-8")
    clustered = (tmp_path / "clustered.arff").read_text(encoding="utf-8")
    assert "@attribute cluster {cluster1,cluster2,cluster3}" in clustered
    assert results.printed_by("FPGrowth").count("<lift:(2.") == 5
    assert results.printed_by("check Leaders").endswith("Leaders passes.\n")
    names = results.names
    assert names["centres"].shape == (3, 4)
    assert names["error_rate"] == pytest.approx(17 / 150)
    assert names["tree"].shape == (149, 4)
    assert len(names["labels"]) == 150
    assert len(names["table"]) == 5
