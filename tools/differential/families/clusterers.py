"""Clusterers. WEKA's ranges miss the zeros of sparse rows, so the data is dense."""

from tools.differential import Draw, command
from wekalike.options.words import join_options

_DENSE = {"classes": ("nominal",), "sparse": False, "unlabelled": False}
_UNWEIGHTED = {**_DENSE, "weights": False}
_LINKS = ("SINGLE", "COMPLETE", "AVERAGE", "MEAN", "CENTROID", "WARD", "ADJCOMPLETE")


def _general(draw: Draw) -> list[str]:
    test = ["-T", draw.data.second_path]
    modes = [[], ["-c", "last"], test, ["-p", "0"], [*test, "-p", "1,last"]]
    return ["-t", draw.data.path, *draw.choice(modes)]


def _distance(draw: Draw, *names: str) -> list[str]:
    options = [*draw.flags("-D"), *draw.maybe("-R", "1-2", "2-last")]
    return ["-A", join_options([f"weka.core.{draw.choice(names)}Distance", *options])]


def _base(draw: Draw) -> list[str]:
    name = draw.choice(["SimpleKMeans", "FarthestFirst", "EM"])
    return [f"weka.clusterers.{name}", *draw.option("-N", 2, 3, 5), *draw.maybe("-S", 2, 3)]


@command("weka.clusterers.SimpleKMeans", **_DENSE)
def simple_k_means(draw: Draw) -> list[str]:
    """WEKA's medians ignore weights and count gaps, and its -init 3 fails on weights."""
    is_plain, flags = not draw.data.is_weighted, draw.flags("-V", "-M", "-O", "-fast")
    return [
        *(*_general(draw), *flags, *draw.option("-N", 1, 2, 3, 7, 12), *draw.maybe("-I", 1, 4)),
        *_distance(draw, "Euclidean", *["Manhattan"] * (is_plain and "-M" not in flags)),
        *(*draw.maybe("-init", 1, *[3] * is_plain), *draw.maybe("-S", 1, 2, 3)),
    ]


@command("weka.clusterers.EM", **_DENSE)
def em(draw: Draw) -> list[str]:
    return [
        *(*draw.choice([_general(draw), ["-t", draw.data.path, "-x", "3"]]), *draw.flags("-O")),
        *(*draw.maybe("-N", 1, 2, 4, 8, chance=0.7), *draw.maybe("-X", 3), *draw.maybe("-K", 2)),
        *(*draw.maybe("-I", 3), *draw.maybe("-M", 0.1), *draw.maybe("-S", 1), "-max", "4"),
    ]


@command("weka.clusterers.HierarchicalClusterer", **_UNWEIGHTED)
def hierarchical(draw: Draw) -> list[str]:
    """WEKA can report a row with a gap outside its own cluster, unless there is only one."""
    draw.data.rows = min(draw.data.rows, 80)
    return [
        *(*_general(draw), *draw.option("-L", *_LINKS), *draw.flags("-P", "-B", chance=0.6)),
        *(["-N", "1"] if draw.data.missing else draw.option("-N", 1, 2, 3, 6)),
        *_distance(draw, "Euclidean", "Manhattan"),
    ]


@command("weka.clusterers.FarthestFirst", **_UNWEIGHTED)
def farthest_first(draw: Draw) -> list[str]:
    return [*_general(draw), *draw.maybe("-N", 1, 5, 30), *draw.maybe("-S", 2, 3)]


@command("weka.clusterers.Cobweb", **_UNWEIGHTED)
def cobweb(draw: Draw) -> list[str]:
    return [
        *(*_general(draw), *draw.flags("-force-batch-training")),
        *(*draw.maybe("-A", 0.1, 0.5), *draw.maybe("-C", 0.05, 0.2)),
    ]


@command("weka.clusterers.MakeDensityBasedClusterer", **_UNWEIGHTED)
def make_density_based(draw: Draw) -> list[str]:
    name, *options = _base(draw)
    return [*_general(draw), *draw.maybe("-M", 0.1), "-W", name, "--", *options]


@command("weka.clusterers.FilteredClusterer", **_UNWEIGHTED)
def filtered(draw: Draw) -> list[str]:
    name, *options = _base(draw)
    chosen = draw.choice(["Remove -R 1", "Standardize", "Discretize -B 3", "NominalToBinary"])
    filtering = ["-F", f"weka.filters.unsupervised.attribute.{chosen}"]
    return [*_general(draw), *filtering, "-W", name, "--", *options]


@command("weka.filters.unsupervised.attribute.AddCluster", **_UNWEIGHTED)
def add_cluster(draw: Draw) -> list[str]:
    own = ["-W", join_options(_base(draw)), *draw.maybe("-I", "1")]
    return ["-i", draw.data.path, *draw.maybe("-c", "last"), *own]
