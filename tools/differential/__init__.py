"""Random schemes, options and data, run through wekalike and through live WEKA.

    WEKA="java -cp weka.jar" python -m tools.differential [--only J48] [--cases N] [--seed S]

Each module of `families` registers generators of random options:

    @classifier("weka.classifiers.trees.J48", classes=["nominal"])
    def j48(draw: Draw) -> list[str]:
        return [*draw.flags("-U", "-B"), *draw.maybe("-M", 1, 5, 10)]

The tool adds random data (`draw.data`) and general options. `draw.base()` and `draw.member()`
give another registered classifier, for nesting. Filters and other programs use `@command`, and
return all their words; `draw.data.path` and `draw.data.second_path` are the files to use.
"""

from tools.differential.data import Traits
from tools.differential.draw import Draw, classifier, command

__all__ = ["Draw", "Traits", "classifier", "command"]
