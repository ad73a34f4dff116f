import pytest

from tools.manual import follow, page_text
from wekalike import plugin
from wekalike.scheme.kind import kind_of

PARTS = ["Shingles", "CanberraDistance", "LaplacianKernel", "FisherScore", "BestPair"]


@pytest.mark.usefixtures("forget_plugins")
def test_each_part_passes_its_checks_and_is_used(tmp_path, cli):
    results = follow("plugin-parts.md", tmp_path)
    for name in PARTS:
        assert results.printed_by(f"check {name}").endswith(f"{name} passes.\n")
    for model in ("knn.model", "svm.model"):
        assert results.printed_by(f"predict {model}").count("\n") == 151
    assert "LaplacianKernel -G 2.0" in results.printed_by("SMO -t")
    assert "average merit" in cli("--plugins my_plugins FisherScore -i iris.arff -x 5").out


@pytest.mark.parametrize(
    "base",
    [
        "Tokenizer",
        "Stemmer",
        "Stopwords",
        "DistanceFunction",
        "Kernel",
        "SubsetEvaluator",
        "Search",
    ],
)
def test_the_page_names_each_kinds_module_and_checks(base):
    kind, text = kind_of(getattr(plugin, base)), page_text("plugin-parts.md")
    assert f"`wekalike.{kind.namespace}`" in text
    table = text.partition("\n## The checks")[2]
    assert [check.name for check in kind.checks() if check.name not in table] == []
