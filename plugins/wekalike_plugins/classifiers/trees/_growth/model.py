"""What the models and options of REPTree and RandomTree have in common."""

from typing import Annotated, ClassVar

from wekalike.plugin import Dataset, Floats, Header, Model, Option, num
from wekalike_plugins.classifiers.trees._tree import Blend, Tree, Visit, graph_statements, tree_text

VarianceShare = Annotated[
    float,
    Option("-V", "With a numeric class, stop below this share of the variance at the root."),
]


class GrownTreeModel(Model):
    """Subclasses say what a leaf prints and how leaves blend."""

    graph_name: ClassVar[str]
    leaf_shape: ClassVar[str]

    tree: Tree
    decimal_places: int

    @property
    def blend(self) -> Blend:
        raise NotImplementedError

    def leaf_text(self, header: Header, node: int) -> str:
        raise NotImplementedError

    def distribution(self, data: Dataset) -> Floats:
        return self.tree.distribution(data, self.blend)

    def add_distribution(self, data: Dataset, totals: Floats) -> None:
        self.tree.add_distribution(data, totals, self.blend)

    def graph(self, header: Header) -> str:
        def ending(visit: Visit) -> str:
            return self.leaf_shape if visit.is_leaf else ""

        statements = graph_statements(
            self.tree,
            header,
            lambda visit: self.leaf_text(header, visit.node),
            self.number_text,
            ending=ending,
            numbered=True,
        )
        return f"digraph {self.graph_name} {{\nedge [style=bold]\n{statements}\n}}\n"

    def validate(self, header: Header) -> None:
        self.tree.validate(header)
        if not 0 <= self.decimal_places <= 1000:
            raise ValueError("the number of decimal places is out of range")

    def number_text(self, number: float) -> str:
        return num(number, self.decimal_places)

    def pair_text(self, weight: float, error: float) -> str:
        return f"{self.number_text(weight)}/{self.number_text(error)}"

    def outline(self, header: Header) -> str:
        """The branches and the size."""
        branches = tree_text(
            self.tree, header, lambda visit: self.leaf_text(header, visit.node), self.number_text
        )
        return f"{branches}\n\nSize of the tree : {self.tree.size}"
