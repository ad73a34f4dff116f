from xml.etree import ElementTree

import pandas as pd
import pytest

import wekalike
from wekalike.classifiers import J48, ZeroR
from wekalike.markup.tree import tree_svg

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = ["<script>alert(1)</script>", '"]\nN9 [label="&amp;', "a -> b", "$x$ \\ 50%"]
TAGS = {"all", "p", "b", "pre", "div", "details", "summary"}
TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}
TAGS |= {SVG + tag for tag in ("svg", "path", "rect", "text", "title")}


def parsed(thing):
    return ElementTree.fromstring(f"<all>{thing._repr_html_()}</all>")


def texts(page, tag):
    return ["".join(element.itertext()) for element in page.iter(tag)]


def test_a_tree_is_drawn_with_no_box_over_another(load):
    fitted = J48().fit(load("glass"))
    page = parsed(fitted)
    boxes = sorted(
        tuple(int(box.get(key)) for key in ("y", "x", "width")) for box in page.iter(f"{SVG}rect")
    )
    assert f"Size of the tree : \t{len(boxes)}\n" in str(fitted)
    for (top, left, width), (next_top, next_left, _) in zip(boxes, boxes[1:], strict=False):  # noqa: RUF007
        assert next_top > top or 0 <= left < left + width <= next_left
    assert {"Ba", "<= 0.27"} <= set(texts(page, f"{SVG}text"))
    assert texts(page, "pre") == [str(fitted).strip("\n")]


@pytest.mark.parametrize("scheme", ["REPTree", "RandomTree", "LMT"])
def test_other_trees_are_drawn(load, scheme):
    assert "<svg" in wekalike.Classifier.from_spec(scheme).fit(load("iris"))._repr_html_()


def test_a_model_with_no_graph_shows_its_text(load):
    assert texts(parsed(ZeroR().fit(load("iris"))), "pre") == [str(ZeroR().fit(load("iris")))]


@pytest.mark.parametrize(
    "edges", [["a->b", "b->a"], ["a->b", "a->c", "b->c"], [f"n{n}->n{n + 1}" for n in range(999)]]
)
def test_only_trees_of_modest_size_are_drawn(edges):
    assert tree_svg("".join(f'{edge} [label="x"]\n' for edge in edges)) is None


def test_an_evaluation_shows_its_figures(load):
    page = parsed(wekalike.cross_validate(J48(), load("iris")))
    rows = [[cell.text for cell in row] for row in page.iter("tr")]
    assert ["Accuracy", "96 %"] in rows
    assert ["Iris-versicolor", "0", "47", "3"] in rows
    assert "Correlation" in texts(parsed(wekalike.cross_validate(ZeroR(), load("cpu"))), "th")


def test_a_large_data_set_shows_its_first_rows_and_its_class(load):
    page = parsed(load("soybean"))
    assert texts(page, "b") == ["soybean: 683 rows, 36 attributes (20 shown)"]
    assert len(texts(page, "tr")) == 13
    assert "nominal class" in texts(page, "td")


@pytest.mark.parametrize("name", HOSTILE)
def test_names_from_the_data_stay_text(name):
    frame = pd.DataFrame({name: HOSTILE * 5, "class": HOSTILE * 5})
    data = wekalike.from_pandas(frame, relation=name)
    fitted = J48().fit(data)
    for thing in (data, fitted, wekalike.evaluate(fitted, data)):
        page = parsed(thing)
        assert {element.tag for element in page.iter()} <= TAGS
        assert name in "".join(page.itertext())
    assert name in texts(parsed(fitted), f"{SVG}text")
