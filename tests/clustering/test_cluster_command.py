"""Clusterers on the command line."""

import csv
import re

import pytest

import wekalike


@pytest.fixture
def shops(tmp_path):
    lines = [
        f"00{at},{at % 2 * 10 + at / 10},{'ab'[at % 2]},2024-01-{at + 10}\n" for at in range(8)
    ]
    (tmp_path / "shops.csv").write_text("shop,sales,kind,opened\n" + "".join(lines))


def test_all_rows_of_a_csv_file_are_scored(cli, load, tmp_path):
    wekalike.write_data(load("iris"), tmp_path / "flowers.csv")
    assert cli("SimpleKMeans -t flowers.csv -N 3").out.count("50 ( 33%)") == 3


def test_rows_without_a_class_do_not_count_as_correct(cli, tmp_path):
    (tmp_path / "few.csv").write_text("x,kind\n1,a\n2,b\n3,?\n4,?\n")
    assert "instances :\t1.0\t 50      %" in cli("SimpleKMeans -t few.csv -N 1 -c last").out


def test_cobweb_refuses_weights_row_by_row(cli, tmp_path):
    (tmp_path / "w.arff").write_text("@relation w\n@attribute x {a,b}\n@data\na,{0.5}\nb,{0.5}\n")
    assert "cannot use row weights" in cli("Cobweb -t w.arff").err


def test_a_listing_still_writes_the_model_and_the_graph(cli, tmp_path):
    listed = cli("Cobweb -t weather.nominal.arff -p 0 -d c.model -g tree.dot").out
    assert (tmp_path / "tree.dot").read_text().startswith("digraph CobwebTree")
    assert cli("EM -l c.model -T weather.nominal.arff -p 0").out == listed


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("EM", "Name the data with -t"),
        ("EM -t iris.arff -c last -x 3", "--ignore"),
        ("EM -t iris.arff -c 1", "compared with labels"),
        ("EM -t iris.arff -N 0", "1 or more"),
        ("EM -t iris.arff -p 9", "9"),
        ("EM -t iris.arff -N 2 -T cpu.arff -p 0", "does not fit the model"),
        ("EM -t iris.arff -l m.model", "not trained again"),
        ("HierarchicalClusterer -t iris.arff -L wart", "Did you mean WARD"),
        ("Cobweb -t iris.arff -g iris.arff", "iris.arff"),
        ("SimpleKMeans -t iris.arff -init 2", "0, 1, 3"),
        ("SimpleKMeans -t iris.arff --ignore 1-5", "no attribute"),
        ("FilteredClusterer -t iris.arff -F supervised.attribute.Discretize", "needs a class"),
    ],
)
def test_bad_requests_are_refused(cli, tmp_path, line, message):
    (tmp_path / "m.model").touch()
    result = cli(line)
    assert (result.status != 0, result.out) == (True, "")
    assert message in result.err


def test_roles_reach_the_saved_model_and_predict(cli, shops, tmp_path):
    assert cli("EM -t shops.csv -N 2 --id shop --date opened -d m.model").status == 0
    rows = list(csv.DictReader(cli("predict m.model shops.csv").out.splitlines()))
    assert list(rows[0])[:4] == ["row", "shop", "cluster", "probability_0"]
    assert rows[7]["shop"] == "007"
    assert len({(row["cluster"], int(row["shop"]) % 2) for row in rows}) == 2
    assert "Drop --threshold" in cli("predict m.model shops.csv --threshold 0.5").err


def test_the_last_column_is_needed_like_any_other(cli, shops, tmp_path):
    cli("SimpleKMeans -t shops.csv --ignore shop -d m.model")
    (tmp_path / "new.csv").write_text("kind,sales\na,1\n")
    assert "no column 'opened'" in cli("predict m.model new.csv").err
    (tmp_path / "new.csv").write_text("opened,kind,sales\nnever,a,1\nnever,b,11\n")
    assert sorted(re.findall(r",(\d)$", cli("predict m.model new.csv").out, re.M)) == ["0", "1"]


def test_a_saved_model_adds_clusters(cli):
    cli("SimpleKMeans -t iris.arff -N 3 -d m.model")
    assert cli("AddCluster -i iris.arff -serialized m.model").out.count(",cluster3\n") == 50


@pytest.mark.parametrize("scheme", ["Cobweb", "EM -N 3"])
def test_port_gives_python_that_finds_the_same_clusters(cli, tmp_path, monkeypatch, scheme):
    line = f"weka.clusterers.ClusterEvaluation weka.clusterers.{scheme} -t labor.arff -p 0"
    listed = [int(row.split()[1]) for row in cli(line).out.strip().splitlines()]
    (tmp_path / "run.sh").write_text(f"java {line}\n")
    python = re.search(r"wekalike\.Clusterer.*", cli("port run.sh").out)[0]
    monkeypatch.chdir(tmp_path)
    assert eval(python).tolist() == listed


def test_names_stay_text_on_the_page_and_in_the_tree(cli, tmp_path):
    pytest.importorskip("matplotlib")
    (tmp_path / "odd.arff").write_text(
        "@relation <i>\n@attribute name string\n@attribute '<b>$x$' numeric\n"
        "@attribute '<u>' {<s>,b}\n@data\n'<script>',1,<s>\n'a,(b)',2,<s>\nc,9,b\n"
    )
    assert cli("HierarchicalClusterer -t odd.arff -c 3 -P -g t.nwk --html p.html").status == 0
    page = (tmp_path / "p.html").read_text()
    assert not re.search("<script|<i>|<u>|<s>", page)
    assert "&lt;script&gt; in cluster 0</text>" in page
    assert "&lt;b&gt;$x$</text>" in page
    assert (tmp_path / "t.nwk").read_text() == "Newick:(<script>:0.125,'a,(b)':0.125)\n"


def test_a_new_clusterer_plugin_works_with_no_edit(cli):
    assert cli("plugin new Leaders --kind clusterer").status == 0
    folder = "--plugins wekalike-leaders/src/wekalike_leaders"
    assert cli(f"{folder} plugin check Leaders").out.endswith("Leaders passes.\n")
    assert "<-- Iris-setosa" in cli(f"{folder} Leaders -t iris.arff -c last").out
